// The module of cummax and cummin. It has only their operations, which `scan` runs.
#include "abi.h"
#include "kernels/scan_extrema.h"

namespace scanpad {

SCANPAD_EXPORT(maxOperation) const ScanOperation* Max() { return &MaxOperation(); }
SCANPAD_EXPORT(minOperation) const ScanOperation* Min() { return &MinOperation(); }

}  // namespace scanpad
