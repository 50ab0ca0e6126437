// Which cells of a model's map each pixel of the original picture reads, along one axis.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/unreachable.h"

namespace scanpad {

enum class MapFilter : uint8_t { kLinear, kNearest };

constexpr const char* NameOf(MapFilter filter) {
  switch (filter) {
    case MapFilter::kLinear: return "linear";
    case MapFilter::kNearest: return "nearest";
  }
  Unreachable();
}

// What padImage did along one axis. Of a picture of `picture` pixels it took `crop_length` from `crop_start`,
// scaled them to `scaled`, and put them at `offset` in a result of `result` pixels. The crop may reach
// outside the picture, and the scaled pixels outside the result.
struct AxisPlacement {
  int64_t picture;
  int64_t crop_start;
  int64_t crop_length;
  int64_t scaled;
  int64_t offset;
  int64_t result;
};

class MapAxis {
 public:
  // A pixel is weights[0] * cells[0] + weights[1] * cells[1]. For kNearest, both cells are the same.
  struct Taps {
    std::array<size_t, 2> cells;
    std::array<double, 2> weights;
  };

  // `cells` cover the result. The picture and its crop must not be empty.
  MapAxis(const AxisPlacement& placement, int64_t cells, MapFilter filter);

  [[nodiscard]] size_t pixels() const { return static_cast<size_t>(placement_.picture); }
  [[nodiscard]] size_t cells() const { return static_cast<size_t>(cells_); }

  // The model saw the pixels of [seen_begin, seen_end): those of the crop whose centres lie in the result.
  [[nodiscard]] size_t seen_begin() const { return seen_begin_; }
  [[nodiscard]] size_t seen_end() const { return seen_end_; }

  // For a pixel that the model saw. A later pixel never has earlier cells.
  [[nodiscard]] Taps TapsOf(size_t pixel) const;

 private:
  // Where a position in the picture, in pixels from its edge, lies in the map, in cells from its edge.
  [[nodiscard]] double ToCells(double position) const;

  AxisPlacement placement_;
  int64_t cells_;
  MapFilter filter_;
  size_t seen_begin_ = 0;
  size_t seen_end_ = 0;
  // The cells outside these lie wholly in the border.
  double first_cell_ = 0;
  double last_cell_ = 0;
};

}  // namespace scanpad
