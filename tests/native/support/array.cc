#include "support/array.h"

#include <algorithm>

#include "kernels/convert.h"
#include "kernels/packing.h"

namespace scanpad::test {

Array Converted(const Array& array, DType type) {
  Array converted{type, array.dims, Bytes(ByteCount(type, array.dims))};
  if (!array.bytes.empty())
    Convert(array.type, type, array.bytes.data(), converted.bytes.data(), CountOf(array.dims));
  return converted;
}

Array Int64s(const std::vector<int64_t>& elements) {
  return MakeArray(DType::kInt64, {std::ssize(elements)}, elements);
}

Array Floats(const std::vector<float>& elements) {
  return MakeArray(DType::kFloat32, {std::ssize(elements)}, elements);
}

uint64_t ByteCount(DType type, DimsView dims) {
  return PackedBytes(std::min(CountOf(dims), uint64_t{1} << 48), BitsOf(type));
}

Bytes RandomBytes(size_t count, Random& random) {
  Bytes bytes(count);
  for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random.Bits());
  return bytes;
}

Array RandomArray(DType type, const Dims& dims, int32_t low, int32_t high, Random& random) {
  if (!Has(types::kComputable, type)) return {type, dims, RandomBytes(ByteCount(type, dims), random)};
  std::vector<int32_t> numbers(CountOf(dims));
  for (int32_t& number : numbers) number = static_cast<int32_t>(random.Between(low, high));
  return Converted(MakeArray(DType::kInt32, dims, numbers), type);
}

}  // namespace scanpad::test
