// Convert, with one-pass vector code for the casts that models make most.
#pragma once

#include <cstddef>

#include "core/dtype.h"

namespace scanpad {

// Has the same results as Convert. It is faster from bool or uint8 to wider types, and between int32 and
// int64.
void CastElements(DType from, DType to, const void* in, void* out, size_t count);

}  // namespace scanpad
