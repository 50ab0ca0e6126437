// Arithmetic on contiguous arrays of a 32-bit or 64-bit type. An output may be one of the inputs.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/dtype.h"

namespace scanpad {

enum class Arithmetic : uint8_t {
  kAdd,
  kSub,
  kMul,
  kDiv,
  kMod,        // takes the sign of the divisor
  kRemainder,  // takes the sign of the dividend
  kMin,
  kMax,  // give NaN if either side is NaN
};

// Integers wrap, and their division truncates. No integer divisor may be zero.
void Combine(Arithmetic operation, DType type, const void* left, const void* right, void* out, size_t count);

enum class Comparison : uint8_t { kEqual, kLess, kLessOrEqual };

void Compare(Comparison comparison, DType type, const void* left, const void* right, uint8_t* out,
             size_t count);

// On bools, where any byte but 0 is true. kNot does not read `right`.
enum class Logic : uint8_t { kNot, kAnd, kOr };

void Decide(Logic logic, const uint8_t* left, const uint8_t* right, uint8_t* out, size_t count);

// The index of the first integer of `size` bytes that is 0, or `count`.
size_t FindZero(size_t size, const void* integers, size_t count);

// out[i] = condition[i] ? chosen[i] : other[i], for elements of `size` bytes.
void Select(size_t size, const uint8_t* condition, const void* chosen, const void* other, void* out,
            size_t count);

}  // namespace scanpad
