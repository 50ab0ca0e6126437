// What the option `type` may ask for.
#pragma once

#include "core/dtype.h"

namespace scanpad {

// The types that hold every value of `type`, and for integers the floats that are usual for sums.
TypeSet WiderTypes(DType type);

}  // namespace scanpad
