// The integral image of bytes, in one pass.
#pragma once

#include "scan/kernels/scan.h"

namespace scanpad {

// Sums uint8 elements along both the rows and the columns of a tile, into 32-bit integers. With `margin`,
// each slab of the result starts with a row of zeros and each row with a zero, which `tile.rows` and
// `tile.width` include, though the input lacks them. `tile.seed` and `tile.cuts` are not read.
void IntegrateBytes(const ScanTile& tile, bool margin);

}  // namespace scanpad
