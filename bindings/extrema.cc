// The module of cummax and cummin. It has only their operations, which `scan` runs.
#include "scan/kernels/extrema.h"

#include "abi.h"

namespace scanpad {

extern "C" const ScanOperation* maxOperation() { return &MaxOperation(); }
extern "C" const ScanOperation* minOperation() { return &MinOperation(); }

}  // namespace scanpad
