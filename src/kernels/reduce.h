// Reductions over one axis.
#pragma once

#include <cstddef>

#include "core/dtype.h"
#include "kernels/elementwise.h"

namespace scanpad {

// Reduces outer x length x inner elements of a 32-bit or 64-bit type to outer x inner, with kAdd
// or kMax. `length` is at least 1.
void Reduce(Arithmetic operation, DType type, const void* in, void* out, size_t outer, size_t length,
            size_t inner);

}  // namespace scanpad
