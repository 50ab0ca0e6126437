// Strided copies of single elements, a vector at a time.
#pragma once

#include "kernels/copy.h"

namespace scanpad {

// CopyStrided, with vector code for picking every few elements and for transposing 32-bit ones. It may
// read the bytes between those that it copies.
void CopyShuffling(uint8_t* to, const uint8_t* from, size_t bytes, Loop inner, Loop outer);

}  // namespace scanpad
