// Element types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "core/shared.h"

namespace scanpad {

// The values are those of TensorProto.DataType.
enum class DType : uint8_t {
  kUnknown,
  kFloat32,
  kUint8,
  kInt8,
  kUint16,
  kInt16,
  kInt32,
  kInt64,
  kString,
  kBool,
  kFloat16,
  kFloat64,
  kUint32,
  kUint64,
  kComplex64,
  kComplex128,
  kBfloat16,
  kFloat8E4M3FN,
  kFloat8E4M3FNUZ,
  kFloat8E5M2,
  kFloat8E5M2FNUZ,
  kUint4,
  kInt4,
  kFloat4E2M1,
  kFloat8E8M0,
  kUint2,
  kInt2,
};
inline constexpr int kTypeCount = static_cast<int>(DType::kInt2) + 1;

// kUnknown for a code that ONNX does not define.
constexpr DType TypeOfCode(int64_t code) {
  return code > 0 && code < kTypeCount ? static_cast<DType>(code) : DType::kUnknown;
}

// A set of element types, with one bit for each DType.
using TypeSet = uint32_t;

template <class... Types>
constexpr TypeSet SetOf(Types... types) {
  return ((TypeSet{1} << static_cast<int>(types)) | ...);
}
constexpr bool Has(TypeSet set, DType type) { return (set & SetOf(type)) != 0; }

namespace types {
using enum DType;
inline constexpr TypeSet kIeee = SetOf(kFloat16, kFloat32, kFloat64);
inline constexpr TypeSet kBf16 = SetOf(kBfloat16);
inline constexpr TypeSet kHalves = SetOf(kFloat16, kBfloat16);
inline constexpr TypeSet kFloats = kIeee | kBf16;
inline constexpr TypeSet kIndices = SetOf(kInt32, kInt64);
inline constexpr TypeSet kWideInts = kIndices | SetOf(kUint32, kUint64);
inline constexpr TypeSet kNarrowInts = SetOf(kInt8, kUint8, kInt16, kUint16);
inline constexpr TypeSet kInts = kWideInts | kNarrowInts;
inline constexpr TypeSet kSignedInts = kIndices | SetOf(kInt8, kInt16);
inline constexpr TypeSet kBools = SetOf(kBool);
// The types that scanpad computes with. It only moves the others.
inline constexpr TypeSet kComputable = kFloats | kInts | kBools;
// The computable types that have arithmetic kernels. The others are widened to one of these first.
inline constexpr TypeSet kWide = kComputable & ~(kHalves | kNarrowInts | kBools);
inline constexpr TypeSet kPacked = SetOf(kUint4, kInt4, kFloat4E2M1, kUint2, kInt2);

// kAllN is every type that ONNX had at opset N.
inline constexpr TypeSet kAll1 = kIeee | kInts | SetOf(kBool, kString, kComplex64, kComplex128);
inline constexpr TypeSet kAll13 = kAll1 | kBf16;
inline constexpr TypeSet kAll19 =
    kAll13 | SetOf(kFloat8E4M3FN, kFloat8E4M3FNUZ, kFloat8E5M2, kFloat8E5M2FNUZ);
inline constexpr TypeSet kAll21 = kAll19 | SetOf(kUint4, kInt4);
inline constexpr TypeSet kAll23 = kAll21 | SetOf(kFloat4E2M1);
inline constexpr TypeSet kAll24 = kAll23 | SetOf(kFloat8E8M0);
inline constexpr TypeSet kAll25 = kAll24 | SetOf(kUint2, kInt2);
}  // namespace types

const char* NameOf(DType type);
// "float32, int32 or int64".
SCANPAD_SHARED std::string NamesOf(TypeSet set);

// The width of an element in a file or a JavaScript array. A string counts as its 32-bit id.
SCANPAD_SHARED size_t BitsOf(DType type);
// The width of an element in a Tensor, where packed types take a byte each.
inline size_t SizeOf(DType type) { return (BitsOf(type) + 7) / 8; }

}  // namespace scanpad
