// A resize with the bytes of OpenCV's INTER_LINEAR.
#pragma once

#include <array>

#include "image/kernels/resize.h"
#include "image/rows.h"

namespace scanpad {

// Input pixels for each output pixel, as OpenCV computes it. The simpler from / to can differ in the last
// bit.
inline double OpenCvScale(size_t from, size_t to) {
  return 1 / (static_cast<double>(to) / static_cast<double>(from));
}

// One axis, scaled from `from` pixels to `to`.
class LinearAxis {
 public:
  // What an output pixel reads. The two inputs are neighbours, or the same pixel.
  struct Taps {
    std::array<size_t, 2> inputs;
    WeightPair weights;
  };

  // OpenCV treats the ends of the two axes differently. Across, a position outside the picture gives its
  // whole weight to the edge pixel. Down, it keeps its two weights, and both go to the edge row.
  enum class Direction : uint8_t { kAcross, kDown };

  LinearAxis(size_t from, size_t to, Direction direction);

  [[nodiscard]] bool halves() const { return scale_ == 2; }
  [[nodiscard]] Taps TapsOf(size_t output) const;
  // A range that holds the inputs of all these outputs.
  [[nodiscard]] IndexRange InputsOf(IndexRange outputs) const;

 private:
  size_t last_;
  double scale_;
  Direction direction_;
};

class LinearRows final : public RowSource {
 public:
  LinearRows(RowSource& input, LinearAxis across, LinearAxis down)
      : RowSource(input.pixel_bytes() == 1 ? 1 : 4), input_(input), across_(across), down_(down) {}

  Status Prepare(IndexRange rows, IndexRange columns) override;
  void SelectColumns(IndexRange columns) override;
  void Read(IndexRange rows, uint8_t* to, size_t step) override;

 private:
  const uint8_t* InputRow(size_t row);

  RowSource& input_;
  LinearAxis across_;
  LinearAxis down_;
  // The lists of LinearColumns, for the `width_` selected columns.
  Buffer offsets_;
  Buffer weights_;
  size_t width_ = 0;
  // The latest even row and odd row of the input, and which rows those are.
  Buffer input_rows_;
  size_t input_step_ = 0;
  std::array<size_t, 2> held_ = {kNoRow, kNoRow};
};

}  // namespace scanpad
