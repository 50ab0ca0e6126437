// Convert, with one-pass vector code for the casts that models make most.
#pragma once

#include <cstddef>

#include "core/dtype.h"

namespace scanpad {

// Gives what Convert gives. Masks and pixels become numbers, and indices change their width, in one pass.
void CastElements(DType from, DType to, const void* in, void* out, size_t count);

}  // namespace scanpad
