// The result types that the option `type` of a scan or a pad may ask for.
#pragma once

#include "core/dtype.h"
#include "core/shared.h"

namespace scanpad {

// The types that hold every value of `type`. Any integer may also become float32 or float64, which may round.
SCANPAD_SHARED TypeSet WiderTypes(DType type);

}  // namespace scanpad
