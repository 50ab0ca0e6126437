// Running maxima and minima. A NaN spreads, and of two equal elements (0 and -0) the earlier stays.
#pragma once

#include "kernels/scan.h"

namespace scanpad {

const ScanOperation& MaxOperation();
const ScanOperation& MinOperation();

}  // namespace scanpad
