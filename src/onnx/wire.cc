#include "onnx/wire.h"

#include <cstring>

#include "core/unreachable.h"

namespace scanpad {

void WireReader::Fail(Fault fault) {
  if (fault_ == Fault::kNone) fault_ = fault;
  rest_ = bytes_ = {};
  number_ = 0;
}

uint64_t WireReader::Take(WireType type, std::string_view& from) {
  uint64_t value = 0;
  if (type == WireType::kVarint) {
    for (int shift = 0; shift < 64 && !from.empty(); shift += 7) {
      const auto byte = static_cast<uint8_t>(from.front());
      from.remove_prefix(1);
      value |= uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
  } else if (const size_t width = type == WireType::kFixed32 ? 4 : 8; from.size() >= width) {
    std::memcpy(&value, from.data(), width);
    from.remove_prefix(width);
    return value;
  }
  Fail(type != WireType::kVarint || from.empty() ? Fault::kTruncated : Fault::kMalformed);
  return 0;
}

bool WireReader::Next() {
  if (rest_.empty()) return false;
  const uint64_t tag = Take(WireType::kVarint, rest_);
  field_ = static_cast<uint32_t>(tag >> 3);
  type_ = static_cast<WireType>(tag & 7);
  number_read_ = false;
  bytes_ = {};
  const bool is_number =
      type_ == WireType::kVarint || type_ == WireType::kFixed32 || type_ == WireType::kFixed64;
  if (field_ == 0 || tag > UINT32_MAX || (!is_number && type_ != WireType::kBytes)) {
    Fail(Fault::kMalformed);
  } else if (is_number) {
    number_ = Take(type_, rest_);
  } else if (const uint64_t size = Take(WireType::kVarint, rest_); size > rest_.size()) {
    Fail(Fault::kTruncated);
  } else {
    bytes_ = rest_.substr(0, static_cast<size_t>(size));
    rest_.remove_prefix(bytes_.size());
  }
  return fault_ == Fault::kNone;
}

int64_t WireReader::Int() {
  if (type_ != WireType::kVarint) Fail(Fault::kMalformed);
  return static_cast<int64_t>(number_);
}

std::string_view WireReader::Bytes() {
  if (type_ != WireType::kBytes) Fail(Fault::kMalformed);
  return bytes_;
}

bool WireReader::NextNumber(WireType type, uint64_t& number) {
  if (type_ == WireType::kBytes) {
    if (bytes_.empty()) return false;
    number = Take(type, bytes_);
    return fault_ == Fault::kNone;
  }
  if (type_ != type) Fail(Fault::kMalformed);
  number = number_;
  return !std::exchange(number_read_, true) && fault_ == Fault::kNone;
}

Status WireReader::status(const char* message) const {
  switch (fault_) {
    case Fault::kNone: return {};
    case Fault::kTruncated:
      return InvalidModel("the {} ends in the middle of a field: the file is truncated, or is not ONNX",
                          message);
    case Fault::kMalformed:
      return InvalidModel("field {} of the {} is malformed: the file is damaged, or is not ONNX", field_,
                          message);
  }
  Unreachable();
}

}  // namespace scanpad
