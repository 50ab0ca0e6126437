// Functions of one element.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/dtype.h"

namespace scanpad {

enum class Function : uint8_t { kNeg, kFloor, kCeil, kSin, kCos, kExp, kLog };

// out[i] = function(in[i]), for a `type` in types::kWide. Only kNeg takes integers. `out` may be `in`. The
// bits of a result do not depend on the element's index or its neighbours.
void Evaluate(Function function, DType type, const void* in, void* out, size_t count);

}  // namespace scanpad
