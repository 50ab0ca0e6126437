// The module of cummax and cummin. It has only their operations, which `scan` runs.
#include "scan/kernels/extrema.h"

#include "abi.h"

namespace scanpad {

SCANPAD_EXPORT const ScanOperation* maxOperation() { return &MaxOperation(); }
SCANPAD_EXPORT const ScanOperation* minOperation() { return &MinOperation(); }

}  // namespace scanpad
