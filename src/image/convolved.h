// The two passes of a resize with the bytes of Pillow's BILINEAR and BICUBIC, or of torch's with antialias.
// The two libraries differ in how they round the same weights.
#pragma once

#include "image/kernels/resize.h"
#include "image/rows.h"

namespace scanpad {

// One axis, scaled from `from` pixels to `to`. When it shrinks, the filter widens to take in every pixel.
class ConvolvedAxis {
 public:
  // A triangle of radius 1, or Keys' cubic with a = -0.5 and radius 2.
  enum class Shape : uint8_t { kTriangle, kCubic };
  enum class Rounding : uint8_t { kPillow, kTorch };

  ConvolvedAxis(size_t from, size_t to, Shape shape, Rounding rounding);

  [[nodiscard]] WeightFormat format() const { return format_; }
  // The pixels that these outputs read.
  [[nodiscard]] IndexRange InputsOf(IndexRange outputs) const;
  // No output reads more pairs than this.
  [[nodiscard]] size_t max_pairs() const;
  // The room for the weights of any one output.
  [[nodiscard]] size_t max_weight_bytes() const { return max_pairs() * format_.parts() * sizeof(WeightPair); }
  // Writes the weights of one output. Pairs are counted from input pixel `origin`.
  TapPairs Weigh(size_t output, size_t origin, WeightPair* weights) const;

 private:
  [[nodiscard]] double CentreOf(size_t output) const { return (static_cast<double>(output) + 0.5) * scale_; }
  [[nodiscard]] double Filter(double distance) const;
  // The weight of `input` in the output at `centre`, before the output's weights are scaled to add up to 1.
  [[nodiscard]] double ShareOf(size_t input, double centre) const;
  [[nodiscard]] int TorchBits(size_t outputs) const;

  size_t length_;
  Shape shape_;
  double scale_;
  // The inverse of how many times the filter is widened, and the radius that it then has.
  double narrowing_;
  double radius_;
  WeightFormat format_{WeightFormat::kMaxBits, /*split=*/true};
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
