// Scans and pads by their definitions, one element at a time.
#pragma once

#include "pad/stream.h"
#include "scan/stream.h"
#include "support/array.h"

namespace scanpad::test {

// Computes in 64-bit integers, so the elements and every running value must be whole numbers that
// the accumulator holds exactly, or wraps. No result may be the identity of a maximum or a minimum. The
// initial values and the offsets must be in our memory.
Array ReferenceScan(const ScanConfig& config, const Array& input);

Array ReferencePad(const PadConfig& config, const Array& input);

}  // namespace scanpad::test
