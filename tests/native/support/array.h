// Tensors as a host holds them.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "core/dims.h"
#include "core/dtype.h"
#include "support/random.h"

namespace scanpad::test {

using Bytes = std::vector<uint8_t>;

// What fills memory that is yet to be written.
inline constexpr uint8_t kPoison = 0xA5;

// Packed types are packed, and strings are their ids.
struct Array {
  DType type = DType::kUnknown;
  Dims dims;
  Bytes bytes;

  bool operator==(const Array&) const = default;
};

template <class To, class From>
std::vector<To> Reinterpret(const std::vector<From>& from) {
  std::vector<To> to(from.size() * sizeof(From) / sizeof(To));
  if (!to.empty()) std::memcpy(to.data(), from.data(), to.size() * sizeof(To));
  return to;
}

template <class T>
Array MakeArray(DType type, const Dims& dims, const std::vector<T>& elements) {
  return {type, dims, Reinterpret<uint8_t>(elements)};
}

// By way of the library's own Convert.
Array Converted(const Array& array, DType type);

Array Int64s(const std::vector<int64_t>& elements);
Array Floats(const std::vector<float>& elements);

// Capped, so that it can be compared with a limit whatever the dims.
uint64_t ByteCount(DType type, DimsView dims);

Bytes RandomBytes(size_t count, Random& random);

// Whole numbers in [low, high] if the type is computable, and any bits otherwise.
Array RandomArray(DType type, const Dims& dims, int32_t low, int32_t high, Random& random);

}  // namespace scanpad::test
