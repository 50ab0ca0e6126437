// The two passes of a resize with the bytes of Pillow's BILINEAR and BICUBIC.
#pragma once

#include "image/kernels/resize.h"
#include "image/rows.h"

namespace scanpad {

// One axis, scaled from `from` pixels to `to`. When it shrinks, the filter widens to take in every pixel.
class ConvolvedAxis {
 public:
  // A triangle of radius 1, or if `cubic`, Keys' cubic with a = -0.5 and radius 2.
  ConvolvedAxis(size_t from, size_t to, bool cubic);

  // The pixels that these outputs read.
  [[nodiscard]] IndexRange InputsOf(IndexRange outputs) const;
  // No output reads more pairs than this.
  [[nodiscard]] size_t max_pairs() const;
  // Writes the weights of one output. Pairs are counted from input pixel `origin`.
  TapPairs Weigh(size_t output, size_t origin, SplitWeights* weights) const;

 private:
  [[nodiscard]] double CentreOf(size_t output) const { return (static_cast<double>(output) + 0.5) * scale_; }
  [[nodiscard]] double Filter(double distance) const;

  size_t length_;
  bool cubic_;
  double scale_;
  // How many times the filter is widened, and the radius that it then has.
  double widening_;
  double radius_;
};

// The pass that changes the width.
class ConvolvedAcross final : public RowSource {
 public:
  // `channels` is how many of a pixel's bytes matter: 1, 3 or 4.
  ConvolvedAcross(RowSource& input, ConvolvedAxis axis, size_t channels)
      : RowSource(channels == 1 ? 1 : 4), input_(input), axis_(axis), channels_(channels) {}

  Status Prepare(IndexRange rows, IndexRange columns) override;
  void SelectColumns(IndexRange columns) override;
  void Read(IndexRange rows, uint8_t* to, size_t step) override;

 private:
  RowSource& input_;
  ConvolvedAxis axis_;
  size_t channels_;
  // The lists of ConvolvedColumns, for the `width_` selected columns, which read `input_width_` columns.
  Buffer taps_;
  Buffer weights_;
  size_t width_ = 0;
  size_t input_width_ = 0;
  // kRowsAtOnce rows of the input, before and after TransposeRows.
  Buffer batch_;
  Buffer transposed_;
};

// The pass that changes the height. It keeps the latest input rows in a ring, since neighbouring outputs
// share most of theirs.
class ConvolvedDown final : public RowSource {
 public:
  // If the rows of one output take more bytes than this, they pass through the ring in parts, and are made
  // again for each of the few outputs that read them.
  static constexpr size_t kMaxRingBytes = size_t{4} << 20;

  ConvolvedDown(RowSource& input, ConvolvedAxis axis)
      : RowSource(input.pixel_bytes()), input_(input), axis_(axis) {}

  Status Prepare(IndexRange rows, IndexRange columns) override;
  void SelectColumns(IndexRange columns) override;
  void Read(IndexRange rows, uint8_t* to, size_t step) override;

 private:
  void FillRing(TapPairs taps);

  RowSource& input_;
  ConvolvedAxis axis_;
  // The input rows that the prepared outputs read. The ring counts rows from the first of these.
  IndexRange input_rows_;
  Buffer ring_bytes_;
  RowRing ring_{};
  // The rows that the ring holds now.
  IndexRange held_;
  size_t row_bytes_ = 0;
  // The weights of one output row, and its partial sums if ConvolveDown takes several calls.
  Buffer weights_;
  Buffer sums_;
};

}  // namespace scanpad
