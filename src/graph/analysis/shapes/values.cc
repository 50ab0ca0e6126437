// The elements of small results, for the operators that exporters use in arithmetic on shapes.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "core/limits.h"
#include "graph/analysis/shapes/families.h"
#include "kernels/convert.h"

namespace scanpad::shapes {
namespace {

constexpr size_t kMaxElements = 2 * kMaxRank;
constexpr TypeSet kTypes = types::kIndices | SetOf(DType::kBool, DType::kFloat32, DType::kFloat64);

bool IsSmall(const Tensor& tensor) {
  return tensor.has_layout() && Has(kTypes, tensor.type) && CountOf(tensor.dims) <= kMaxElements;
}

bool IsReadable(const Tensor& tensor) { return tensor.has_elements() && IsSmall(tensor); }

double ElementOf(const Tensor& tensor, size_t index) {
  double value = 0;
  Convert(tensor.type, DType::kFloat64, tensor.data() + index * SizeOf(tensor.type), &value, 1);
  return value;
}

// Up to 2^24, floats of either width hold every integer, so the order of operations cannot matter.
bool IsExactInteger(double value) { return std::fabs(value) <= 1 << 24 && value == std::floor(value); }

// Power and Compute give NaN where they cannot be sure of the exact result.
double Power(double base, double exponent) {
  constexpr double kMaxExponent = 24;
  if (exponent == 0.5) return IsExactInteger(std::sqrt(base)) ? std::sqrt(base) : NAN;
  double power = 1;
  for (; exponent > 0 && exponent <= kMaxExponent; --exponent) power *= base;
  return exponent == 0 && IsExactInteger(base) && IsExactInteger(power) ? power : NAN;
}

double Compute(std::string_view op_type, const Query& query, size_t index) {
  const Tensor& input = query.In(0);
  double x = ElementOf(input, index);
  if (op_type == "Abs") return std::fabs(x);
  if (op_type == "Relu") return std::max(x, 0.0);
  if (op_type == "Sign") return x == 0 ? 0 : x / std::fabs(x);
  if (op_type == "Round") return std::nearbyint(x);
  if (op_type == "Sqrt") return std::sqrt(x);
  if (op_type == "Reciprocal") return 1 / x;
  if (const Tensor& other = query.In(1);
      IsReadable(other) && (other.count() == 1 || other.dims == input.dims)) {
    const double y = ElementOf(other, index % other.count());
    if (op_type == "Pow") return Power(x, y);
    if (op_type == "Xor") return x != y ? 1 : 0;
  }
  const bool multiplies = op_type == "ReduceProd" && Has(types::kIndices, input.type);
  if (!multiplies && op_type != "ReduceMin") return NAN;
  for (size_t i = 1; i < input.count(); ++i) {
    const double next = ElementOf(input, i);
    x = multiplies ? x * next : std::isnan(next) ? next : std::min(x, next);
  }
  return x;
}

// Split and Tile of a list only move its elements, which may be symbolic dims.
void MoveListElements(Query& query) {
  const Tensor& list = query.In(0);
  const size_t size = SizeOf(list.type);
  size_t next = 0;
  for (size_t output = 0; output < query.output_count(); ++output) {
    Tensor& part = query.Out(output);
    if (!IsSmall(part) || !part.Allocate().ok()) return;
    for (size_t i = 0; i < part.count(); ++i) {
      std::memcpy(part.data() + i * size, list.data() + next++ % list.count() * size, size);
      part.partial = part.partial || (list.partial && IsSymbolic(part.IndexAt(i)));
    }
  }
}

}  // namespace

void FollowValues(std::string_view op_type, Query& query) {
  const Tensor& input = query.In(0);
  if (input.data() == nullptr || !IsSmall(input) || input.count() == 0) return;
  if (input.rank() == 1 && (op_type == "Split" || op_type == "Tile")) return MoveListElements(query);
  Tensor& result = query.Out(0);
  if (input.partial || !IsSmall(result) ||
      result.count() != (op_type.starts_with("Reduce") ? 1 : input.count()))
    return;
  std::array<double, kMaxElements> values{};
  for (size_t i = 0; i < result.count(); ++i) {
    values[i] = Compute(op_type, query, i);
    // Past INT32_MAX, an int32 would wrap, and an int64 may have been rounded.
    if (!(std::fabs(values[i]) <= INT32_MAX)) return;
  }
  if (result.Allocate().ok())
    Convert(DType::kFloat64, result.type, values.data(), result.data(), result.count());
}

}  // namespace scanpad::shapes
