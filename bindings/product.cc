// The module of cumprod. It has only the operation, which `scan` runs.
#include "scan/kernels/product.h"

#include "abi.h"

namespace scanpad {

SCANPAD_EXPORT const ScanOperation* productOperation() { return &ProductOperation(); }

}  // namespace scanpad
