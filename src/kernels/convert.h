// Conversion between the computable types.
#pragma once

#include <cstddef>

#include "core/dtype.h"
#include "core/shared.h"

namespace scanpad {

// The type of 32 bits or more that holds every value of `type`, and that arithmetic on it uses.
SCANPAD_SHARED DType WideTypeOf(DType type);

// Whether converting `from` to `to` changes no bit, as from int32 to uint32.
SCANPAD_SHARED bool SameBits(DType from, DType to);

// Converts as Cast does: integers wrap, floats round to nearest even, and non-zero is true. ONNX
// leaves a float beyond an integer's range undefined; here it saturates at 32 or 64 bits, and NaN
// gives 0. The two arrays may not overlap.
SCANPAD_SHARED void Convert(DType from, DType to, const void* in, void* out, size_t count);

}  // namespace scanpad
