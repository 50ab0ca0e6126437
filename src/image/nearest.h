// A resize with the bytes of Pillow's NEAREST or of OpenCV's INTER_NEAREST.
#pragma once

#include "image/rows.h"

namespace scanpad {

// One axis, scaled from `from` pixels to `to`.
class NearestAxis {
 public:
  // Pillow reads at the centre of each output, and OpenCV at its start.
  enum class Rule : uint8_t { kPillow, kOpenCv };

  NearestAxis(size_t from, size_t to, Rule rule);

  // The pixel that `output` reads. Pillow finds it by adding a step for each output, with the rounding errors
  // of that. So this goes on from the last call's output, or starts again for an earlier one.
  size_t InputOf(size_t output);
  // A range that holds the inputs of all these outputs. The next InputOf goes on from the first of them.
  IndexRange InputsOf(IndexRange outputs);

 private:
  size_t last_;
  Rule rule_;
  double step_;
  // For Rule::kPillow: an output, and its place in the input.
  size_t output_ = 0;
  double position_;
};

class NearestRows final : public RowSource {
 public:
  NearestRows(RowSource& input, NearestAxis across, NearestAxis down)
      : RowSource(input.pixel_bytes() == 1 ? 1 : 4),
        input_(input),
        across_(across),
        top_(down),
        down_(down) {}

  Status Prepare(IndexRange rows, IndexRange columns) override;
  void SelectColumns(IndexRange columns) override;
  void Read(IndexRange rows, uint8_t* to, size_t step) override;

 private:
  RowSource& input_;
  NearestAxis across_;
  // The axis down, at the first prepared row and at the latest row. Each strip starts from `top_`.
  NearestAxis top_;
  NearestAxis down_;
  // For each of the `width_` selected columns, the byte offset of its pixel in `input_row_`.
  Buffer offsets_;
  size_t width_ = 0;
  // The latest row of the input, and which row that is.
  Buffer input_row_;
  size_t input_step_ = 0;
  size_t held_ = kNoRow;
};

}  // namespace scanpad
