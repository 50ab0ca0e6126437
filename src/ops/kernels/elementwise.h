// Arithmetic on contiguous arrays of a 32-bit or 64-bit type. An output may be one of the inputs.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/dtype.h"

namespace scanpad {

inline constexpr size_t kSplatElements = 64;

// An operand of a kernel. A splat has the same value at every index, and stores only kSplatElements copies of
// it, so that a kernel can load whole vectors from it without advancing.
struct Elements {
  Elements() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): an array is an operand as it is
  Elements(const void* data, bool is_splat = false)
      : data(static_cast<const uint8_t*>(data)), is_splat(is_splat) {}

  const uint8_t* data = nullptr;
  bool is_splat = false;
};

enum class Arithmetic : uint8_t {
  kAdd,
  kSub,
  kMul,
  kDiv,
  kMod,        // takes the sign of the divisor
  kRemainder,  // takes the sign of the dividend
  kMin,        // NaN if either side is NaN
  kMax,        // the same
};

// Integers wrap, and their division truncates. No integer divisor may be zero.
void Combine(Arithmetic operation, DType type, Elements left, Elements right, void* out, size_t count);

enum class Comparison : uint8_t { kEqual, kLess, kLessOrEqual };

void Compare(Comparison comparison, DType type, Elements left, Elements right, uint8_t* out, size_t count);

// On bools, where any byte but 0 is true. kNot does not read `right`.
enum class Logic : uint8_t { kNot, kAnd, kOr };

void ApplyLogic(Logic logic, Elements left, Elements right, uint8_t* out, size_t count);

// The index of the first integer of `size` bytes that is 0, or `count`.
size_t FindZero(size_t size, const void* integers, size_t count);

// out[i] = condition[i] ? chosen[i] : other[i], for elements of `size` bytes.
void Select(size_t size, Elements condition, Elements chosen, Elements other, void* out, size_t count);

}  // namespace scanpad
