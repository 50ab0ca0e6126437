// Running products.
#pragma once

#include "scan/kernels/scan.h"

namespace scanpad {

const ScanOperation& ProductOperation();

}  // namespace scanpad
