#include "core/wider_types.h"

namespace scanpad {

TypeSet WiderTypes(DType type) {
  constexpr TypeSet kWideFloats = SetOf(DType::kFloat32, DType::kFloat64);
  if (type == DType::kFloat64) return SetOf(type);
  if (Has(types::kFloats, type)) return SetOf(type) | kWideFloats;
  if (type == DType::kBool) return types::kInts | kWideFloats;
  TypeSet wider = SetOf(type) | kWideFloats;
  for (int code = 1; code < kTypeCount; ++code) {
    const DType other = TypeOfCode(code);
    const bool keeps_sign = Has(types::kSignedInts, other) || !Has(types::kSignedInts, type);
    if (Has(types::kInts, other) && BitsOf(other) > BitsOf(type) && keeps_sign) wider |= SetOf(other);
  }
  return wider;
}

}  // namespace scanpad
