// Types of 8 and 16 bits to and from the 32-bit types that they are computed in.
#pragma once

#include <cstddef>

#include "core/dtype.h"

namespace scanpad {

// float16 and bfloat16 become float32, exactly. Integers become int32, and bool becomes 0 or 1.
void Widen(DType from, const void* in, void* out, size_t count);

// float32 rounds to float16 or bfloat16, ties to even. int32 wraps to 8 or 16 bits.
void Narrow(DType to, const void* in, void* out, size_t count);

}  // namespace scanpad
