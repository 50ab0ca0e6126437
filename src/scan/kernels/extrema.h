// Running maxima and minima. Of two equal elements (0 and -0) the earlier stays. A NaN spreads, as in
// numpy.maximum, or with ScanKind::skip_nan gives way to any number, as in numpy.fmax.
#pragma once

#include "scan/kernels/scan.h"

namespace scanpad {

const ScanOperation& MaxOperation();
const ScanOperation& MinOperation();

}  // namespace scanpad
