// Building messages and JSON.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "core/dims.h"
#include "core/dtype.h"

namespace scanpad {

// Appends a JSON string. Bytes that are not UTF-8 become U+FFFD. Control and bidirectional
// characters are escaped, so the result is safe to print.
void AppendQuoted(std::string& out, std::string_view text, bool only_ascii = false);

// Text from a file or a caller, for a message: quoted, and cut if it is long.
struct Quoted {
  std::string_view text;
};

// An argument that replaces a {} in a pattern. It erases the argument's type, to keep each message's code
// small.
class FormatArg {
 public:
  // NOLINTBEGIN(google-explicit-constructor): arguments convert on their own
  template <std::integral Integer>
  FormatArg(Integer number) : kind_(Kind::kNumber), number_(static_cast<int64_t>(number)) {}
  FormatArg(const char* text) : FormatArg(std::string_view(text)) {}
  FormatArg(const std::string& text) : FormatArg(std::string_view(text)) {}
  FormatArg(std::string_view text) : FormatArg(Kind::kText, text.data(), text.size()) {}
  FormatArg(Quoted quoted) : FormatArg(Kind::kQuoted, quoted.text.data(), quoted.text.size()) {}
  FormatArg(DType type) : kind_(Kind::kType), number_(static_cast<int64_t>(type)) {}
  FormatArg(DimsView dims) : FormatArg(Kind::kDims, dims.data(), dims.size()) {}
  FormatArg(const Dims& dims) : FormatArg(DimsView(dims)) {}
  // NOLINTEND(google-explicit-constructor)

  void AppendTo(std::string& out) const;

 private:
  enum class Kind : uint8_t { kNumber, kType, kText, kQuoted, kDims };

  FormatArg(Kind kind, const void* items, size_t size)
      : kind_(kind), items_(items), number_(static_cast<int64_t>(size)) {}

  Kind kind_;
  const void* items_ = nullptr;
  int64_t number_;
};

void AppendFormatted(std::string& out, const char* pattern, std::initializer_list<FormatArg> args);

template <class... Args>
void Append(std::string& out, const char* pattern, const Args&... args) {
  AppendFormatted(out, pattern, {FormatArg(args)...});
}

template <class... Args>
std::string Format(const char* pattern, const Args&... args) {
  std::string text;
  Append(text, pattern, args...);
  return text;
}

// Adds an item to a list that commas separate, and ends a long list with an ellipsis.
void AppendListed(std::string& list, const FormatArg& item);

}  // namespace scanpad
