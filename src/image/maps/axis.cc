#include "image/maps/axis.h"

#include <algorithm>
#include <cmath>

namespace scanpad {
namespace {

constexpr double Real(int64_t integer) { return static_cast<double>(integer); }

}  // namespace

MapAxis::MapAxis(const AxisPlacement& placement, int64_t cells, MapFilter filter)
    : placement_(placement), cells_(cells), filter_(filter) {
  const double begin = Real(std::clamp<int64_t>(placement.crop_start, 0, placement.picture));
  const double end =
      Real(std::clamp<int64_t>(placement.crop_start + placement.crop_length, 0, placement.picture));
  const auto first_pixel_from = [&](int64_t result_edge) {
    const double in_crop =
        Real(result_edge - placement.offset) * Real(placement.crop_length) / Real(placement.scaled);
    return static_cast<size_t>(std::clamp(Real(placement.crop_start) + std::ceil(in_crop - 0.5), begin, end));
  };
  seen_begin_ = first_pixel_from(0);
  seen_end_ = first_pixel_from(placement.result);
  if (seen_begin_ == seen_end_) return;
  first_cell_ = std::clamp(std::floor(ToCells(begin)), 0.0, Real(cells - 1));
  last_cell_ = std::clamp(std::ceil(ToCells(end)) - 1, first_cell_, Real(cells - 1));
}

// The products are exact below 2^52 and are divided once, so a position on the edge of a cell is exactly
// there.
double MapAxis::ToCells(double position) const {
  const double crop_length = Real(placement_.crop_length);
  const double in_crop = position - Real(placement_.crop_start);
  return (Real(placement_.offset) * crop_length + in_crop * Real(placement_.scaled)) * Real(cells_) /
         (crop_length * Real(placement_.result));
}

MapAxis::Taps MapAxis::TapsOf(size_t pixel) const {
  const double centre = ToCells(static_cast<double>(pixel) + 0.5);
  const double wanted = filter_ == MapFilter::kNearest ? std::floor(centre) : centre - 0.5;
  const double position = std::clamp(wanted, first_cell_, last_cell_);
  const auto cell = static_cast<size_t>(position);
  const double fraction = position - std::floor(position);
  // A weight of 0 would turn an infinite cell into NaN.
  if (fraction == 0) return {{cell, cell}, {0.5, 0.5}};
  return {{cell, cell + 1}, {1 - fraction, fraction}};
}

}  // namespace scanpad
