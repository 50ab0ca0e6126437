// A bounds-checked cursor over protobuf bytes.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/status.h"

namespace scanpad {

enum class WireType : uint8_t { kVarint = 0, kFixed64 = 1, kBytes = 2, kFixed32 = 5 };

// After an error, every read returns zero or nothing and Next returns false. So a decoder need only check
// `status` once, at its end.
class WireReader {
 public:
  explicit WireReader(std::string_view message) : rest_(message) {}

  // Moves to the next field. Fields that are not read are skipped.
  bool Next();
  [[nodiscard]] uint32_t field() const { return field_; }
  // The bytes after the current field.
  [[nodiscard]] std::string_view rest() const { return rest_; }

  // The value of the field, which must be of that wire type.
  int64_t Int();
  std::string_view Bytes();

  // The next number of a repeated field, packed or not. Fixed-width ones come as their bits.
  bool NextNumber(WireType type, uint64_t& number);

  // The first error so far, if any. `message` is the name of the message type for the error's text, such as
  // "TensorProto".
  [[nodiscard]] Status status(const char* message) const;

 private:
  enum class Fault : uint8_t { kNone, kTruncated, kMalformed };

  uint64_t Take(WireType type, std::string_view& from);
  void Fail(Fault fault);

  std::string_view rest_;
  uint32_t field_ = 0;
  WireType type_ = WireType::kVarint;
  uint64_t number_ = 0;
  bool number_read_ = false;
  std::string_view bytes_;
  Fault fault_ = Fault::kNone;
};

}  // namespace scanpad
