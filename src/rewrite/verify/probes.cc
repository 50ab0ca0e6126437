#include "rewrite/verify/probes.h"

#include <algorithm>
#include <cmath>

#include "kernels/convert.h"

namespace scanpad::rewrite {
namespace {

// Counts of elements. Above kSmallProbe, the axes that the node leaves alone are shortened. Above
// kLargeProbe, so are the others.
constexpr uint64_t kSmallProbe = uint64_t{1} << 12;
constexpr uint64_t kLargeProbe = uint64_t{1} << 17;
// Above this, an axis may become shorter than its borders.
constexpr uint64_t kHugeProbe = uint64_t{1} << 22;

int64_t Bounded(int64_t amount) { return std::clamp(amount, -kMaxDim, kMaxDim); }

int64_t Cropped(const Site& site, size_t axis) {
  if (site.op != Feature::kPad) return 0;
  const auto [before, after] = site.amounts[axis];
  return std::max<int64_t>(-Bounded(before), 0) + std::max<int64_t>(-Bounded(after), 0);
}

int64_t WidestBorder(const Site& site, size_t axis) {
  if (site.op != Feature::kPad) return 0;
  return Bounded(std::max({site.amounts[axis].before, site.amounts[axis].after, int64_t{0}}));
}

// Long enough that something lies between the places that the borders copy.
int64_t LongLength(const Site& site, size_t axis) {
  return Cropped(site, axis) + 2 * WidestBorder(site, axis) + 5;
}

// An upper bound on the number of elements, both of the data and of the result.
uint64_t Cost(const Site& site, Dims dims) {
  for (size_t axis = 0; axis < dims.size(); ++axis) {
    if (!IsKnown(dims[axis])) dims[axis] = site.works_on(axis) ? LongLength(site, axis) : 1;
    dims[axis] += 2 * WidestBorder(site, axis);
  }
  return CountOf(dims);
}

// The shortest axis that the node accepts, and that is not cropped to nothing in a mode that copies.
int64_t ShortestLength(const Site& site, size_t axis) {
  if (site.op != Feature::kPad) return 0;
  if (site.mode != PadMode::kConstant) return Cropped(site, axis) + 1;
  return std::max<int64_t>(-Bounded(site.amounts[axis].before) - Bounded(site.amounts[axis].after), 0);
}

// The length at which the crops leave an empty result, if there is one. That is valid in every mode.
int64_t LengthForEmptyResult(const Site& site, size_t axis) {
  if (site.op != Feature::kPad) return 0;
  const int64_t length = -Bounded(site.amounts[axis].before) - Bounded(site.amounts[axis].after);
  return length >= 0 ? length : ShortestLength(site, axis);
}

int64_t ShortLength(const Site& site, size_t axis) { return Cropped(site, axis) + 3; }

// Halves the axes that the node works on, down to `shortest`, until the cost is within `max_cost`.
void Halve(const Site& site, uint64_t max_cost, int64_t (*shortest)(const Site&, size_t), Dims& dims) {
  for (bool halved = true; halved && Cost(site, dims) > max_cost;) {
    halved = false;
    for (size_t axis = 0; axis < dims.size(); ++axis) {
      if (!site.works_on(axis) || dims[axis] <= shortest(site, axis)) continue;
      dims[axis] = std::max(dims[axis] / 2, shortest(site, axis));
      halved = true;
    }
  }
}

}  // namespace

Site Shortened(const Site& site) {
  Site shortened = site;
  Dims& dims = shortened.dims;
  for (const int64_t longest : {3, 2, 1}) {
    for (size_t axis = 0; axis < dims.size(); ++axis) {
      const bool is_large = Cost(site, dims) > (longest > 1 ? kSmallProbe : kLargeProbe);
      if (is_large && !site.works_on(axis) && dims[axis] > longest) dims[axis] = longest;
    }
  }
  Halve(site, kLargeProbe, LongLength, dims);
  Halve(site, kHugeProbe, ShortLength, dims);
  return shortened;
}

std::vector<Dims> ProbeDims(const Site& site) {
  if (AllKnown(site.dims)) return {site.dims};
  std::vector<Dims> probes(6, site.dims);
  for (size_t axis = 0; axis < site.dims.size(); ++axis) {
    if (IsKnown(site.dims[axis])) continue;
    const int64_t shortest = ShortestLength(site, axis);
    const std::array lengths = {shortest,
                                shortest + 1,
                                shortest + 2,
                                Cropped(site, axis) + WidestBorder(site, axis) + 1,
                                LongLength(site, axis),
                                LengthForEmptyResult(site, axis)};
    for (size_t i = 0; i < probes.size(); ++i) {
      const bool has_room = Cost(site, probes[i]) <= kSmallProbe;
      probes[i][axis] = site.works_on(axis) ? lengths[i]
                        : has_room          ? 1 + static_cast<int64_t>(i + axis) % 3
                                            : 1;
    }
  }
  for (Dims& probe : probes) Halve(site, kHugeProbe, ShortLength, probe);
  return probes;
}

// Knuth's linear congruential generator. Its high bits are the good ones.
uint32_t Generator::Next() {
  state_ = state_ * 6364136223846793005U + 1442695040888963407U;
  return static_cast<uint32_t>(state_ >> 32);
}

Status Generator::AnyBits(Tensor& tensor) {
  SCANPAD_TRY(tensor.Allocate());
  const size_t bits = tensor.type == DType::kBool ? 1 : std::min<size_t>(BitsOf(tensor.type), 8);
  for (uint8_t& byte : std::span(tensor.data(), tensor.bytes()))
    byte = static_cast<uint8_t>(Next() >> (32 - bits));
  if (tensor.type != DType::kString) return {};
  for (uint32_t& id : std::span(tensor.elements<uint32_t>(), tensor.count())) id |= kFirstProbeString;
  return {};
}

Status Generator::ForScan(Feature op, bool with_infinity, Tensor& tensor) {
  SCANPAD_TRY(AnyBits(tensor));
  const size_t count = tensor.count();
  if (!Has(types::kFloats, tensor.type)) {
    // Even factors would soon wrap every product to 0.
    for (size_t i = 0; i < count; ++i) tensor.data()[i * SizeOf(tensor.type)] |= 1;
    return {};
  }
  if (count == 0) return {};
  std::vector<float> values(count);
  for (float& value : values) {
    const float size = op == Feature::kCumSum ? static_cast<float>(1 + Next() % 16) : 1;
    value = Next() % 2 == 0 ? size : -size;
  }
  // So few doublings that no product leaves the range of float16.
  for (int i = 0; i < 12; ++i) values[Next() % count] *= 2;
  if (with_infinity) values[count / 2] = INFINITY;
  Convert(DType::kFloat32, tensor.type, values.data(), tensor.data(), count);
  return {};
}

}  // namespace scanpad::rewrite
