// Failures as values.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "core/shared.h"
#include "core/text.h"
#include "core/unreachable.h"

namespace scanpad {

enum class Code : uint8_t { kOk, kInvalidArgument, kInvalidModel, kUnsupported, kOutOfMemory };

// The `code` of the ScanpadError that JavaScript throws.
constexpr const char* NameOf(Code code) {
  switch (code) {
    case Code::kOk: return "ok";
    case Code::kInvalidArgument: return "invalid-argument";
    case Code::kInvalidModel: return "invalid-model";
    case Code::kUnsupported: return "unsupported";
    case Code::kOutOfMemory: return "out-of-memory";
  }
  Unreachable();
}

// One pointer wide, and null on success.
class [[nodiscard, clang::trivial_abi]] Status {
 public:
  Status() = default;
  SCANPAD_SHARED Status(Code code, const char* pattern, std::initializer_list<FormatArg> args);
  Status(Status&& other) noexcept : failure_(std::exchange(other.failure_, nullptr)) {}
  Status& operator=(Status&& other) noexcept {
    std::swap(failure_, other.failure_);
    return *this;
  }
  ~Status() {
    if (failure_ != nullptr) Free();
  }

  [[nodiscard]] bool ok() const { return failure_ == nullptr; }
  [[nodiscard]] Code code() const { return ok() ? Code::kOk : failure_->code; }
  // Only for a failure.
  [[nodiscard]] const std::string& message() const { return failure_->message; }

  // The same failure, with "where: " before its message.
  Status In(const std::string& where) const;
  // The same failure, with kInvalidArgument changed to kInvalidModel. For errors that are found at load time.
  Status BlamingModel() const;

 private:
  struct Failure {
    Code code;
    std::string message;
  };

  SCANPAD_SHARED void Free();

  Failure* failure_ = nullptr;
};

template <class... Args>
Status InvalidArgument(const char* pattern, const Args&... args) {
  return {Code::kInvalidArgument, pattern, {FormatArg(args)...}};
}
template <class... Args>
Status InvalidModel(const char* pattern, const Args&... args) {
  return {Code::kInvalidModel, pattern, {FormatArg(args)...}};
}
template <class... Args>
Status Unsupported(const char* pattern, const Args&... args) {
  return {Code::kUnsupported, pattern, {FormatArg(args)...}};
}
template <class... Args>
Status OutOfMemory(const char* pattern, const Args&... args) {
  return {Code::kOutOfMemory, pattern, {FormatArg(args)...}};
}

// Returns from the calling function if `call` fails.
#define SCANPAD_TRY(call)                                            \
  do {                                                               \
    if (::scanpad::Status tried = (call); !tried.ok()) return tried; \
  } while (false)

}  // namespace scanpad
