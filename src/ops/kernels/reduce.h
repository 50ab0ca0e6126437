// Reductions over one axis.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/dtype.h"

namespace scanpad {

enum class Reduction : uint8_t { kSum, kMax };

// Reduces outer x length x inner elements of a 32-bit or 64-bit type to outer x inner. A maximum also takes
// int8 and uint8. `length` is at least 1, and `out` may not overlap `in`.
void Reduce(Reduction reduction, DType type, const void* in, void* out, size_t outer, size_t length,
            size_t inner);

}  // namespace scanpad
