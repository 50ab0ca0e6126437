// Functions of one element.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/dtype.h"

namespace scanpad {

enum class Function : uint8_t { kNeg, kFloor, kCeil, kSin, kCos, kExp, kLog };

// For float32 and float64, and for kNeg also int32 and int64. `out` may be `in`. A result does not
// depend on the element's place or neighbours.
void Evaluate(Function function, DType type, const void* in, void* out, size_t count);

}  // namespace scanpad
