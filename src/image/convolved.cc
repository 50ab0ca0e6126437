#include "image/convolved.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace scanpad {

// Throughout ConvolvedAxis, the order of the float64 operations decides the last bit of some weights.
ConvolvedAxis::ConvolvedAxis(size_t from, size_t to, Shape shape, Rounding rounding)
    : length_(from),
      shape_(shape),
      scale_(static_cast<double>(from) / static_cast<double>(to)),
      narrowing_(1 / std::max(scale_, 1.0)),
      // On an axis that keeps its length, every neighbour would get the weight 0.
      radius_(from == to ? 0.5 : (shape == Shape::kCubic ? 2 : 1) * std::max(scale_, 1.0)) {
  if (rounding == Rounding::kTorch) format_ = {TorchBits(to), /*split=*/false};
}

// torch keeps as many bits as let the largest weight of the whole axis fit an int16_t.
int ConvolvedAxis::TorchBits(size_t outputs) const {
  // On an axis that grows, every weight is below 2 and the first output has one of at least 1. So that output
  // decides, and the others, of which there may be billions, need not be weighed.
  const size_t deciding = outputs >= length_ ? 1 : outputs;
  double largest = 0;
  for (size_t output = 0; output < deciding; ++output) {
    const IndexRange inputs = InputsOf({output, 1});
    double total = 0;
    double peak = 0;
    for (size_t input = inputs.first; input < inputs.end(); ++input) {
      const double share = ShareOf(input, CentreOf(output));
      total += share;
      peak = std::max(peak, share);
    }
    largest = std::max(largest, peak / total);
  }
  int bits = WeightFormat::kMaxBits;
  while (largest * (1 << bits) + 0.5 >= 1 << 15) --bits;
  return bits;
}

IndexRange ConvolvedAxis::InputsOf(IndexRange outputs) const {
  const auto nearest = [&](double position) {
    return static_cast<size_t>(std::clamp(position + 0.5, 0.0, static_cast<double>(length_)));
  };
  const size_t first = nearest(CentreOf(outputs.first) - radius_);
  return {first, nearest(CentreOf(outputs.end() - 1) + radius_) - first};
}

// At most 2 * ceil(radius) + 1 pixels, of which the first may be the second of its pair.
size_t ConvolvedAxis::max_pairs() const {
  return std::min(static_cast<size_t>(std::ceil(radius_)), length_ / 2) + 1;
}

double ConvolvedAxis::Filter(double distance) const {
  const double x = std::fabs(distance);
  if (shape_ == Shape::kTriangle) return x < 1 ? 1 - x : 0;
  if (x < 1) return (1.5 * x - 2.5) * x * x + 1;
  return x < 2 ? (((x - 5) * x + 8) * x - 4) * -0.5 : 0;
}

double ConvolvedAxis::ShareOf(size_t input, double centre) const {
  return Filter((static_cast<double>(input) - centre + 0.5) * narrowing_);
}

TapPairs ConvolvedAxis::Weigh(size_t output, size_t origin, WeightPair* weights) const {
  const IndexRange inputs = InputsOf({output, 1});
  const double centre = CentreOf(output);
  double total = 0;
  for (size_t input = inputs.first; input < inputs.end(); ++input) total += ShareOf(input, centre);

  const size_t skipped = (inputs.first - origin) % 2;
  const size_t pairs = (skipped + inputs.count + 1) / 2;
  const WeightFormat format = format_;
  format.Set(weights, 0, 0);
  format.Set(weights, 2 * pairs - 1, 0);
  for (size_t i = 0; i < inputs.count; ++i) {
    const double weight = ShareOf(inputs.first + i, centre) / total * (1 << format.bits);
    format.Set(weights, skipped + i, static_cast<int32_t>(weight + std::copysign(0.5, weight)));
  }
  return {static_cast<uint32_t>((inputs.first - origin) / 2), static_cast<uint32_t>(pairs)};
}

Status ConvolvedAcross::Prepare(IndexRange rows, IndexRange columns) {
  const IndexRange inputs = axis_.InputsOf(columns);
  const size_t max_columns = std::min(columns.count, kMaxStripColumns);
  const size_t input_bytes = input_.pixel_bytes();
  SCANPAD_TRY(Buffer::Allocate(max_columns * sizeof(TapPairs), taps_));
  SCANPAD_TRY(Buffer::Allocate(max_columns * axis_.max_weight_bytes(), weights_));
  SCANPAD_TRY(Buffer::Allocate(kRowsAtOnce * RowStep(inputs.count * input_bytes), batch_));
  SCANPAD_TRY(Buffer::Allocate(TransposedLength(input_bytes, inputs.count) * sizeof(int16_t), transposed_));
  return input_.Prepare(rows, inputs);
}

void ConvolvedAcross::SelectColumns(IndexRange columns) {
  const IndexRange inputs = axis_.InputsOf(columns);
  input_.SelectColumns(inputs);
  width_ = columns.count;
  input_width_ = inputs.count;
  auto* const taps = reinterpret_cast<TapPairs*>(taps_.data());
  auto* weights = reinterpret_cast<WeightPair*>(weights_.data());
  for (size_t i = 0; i < width_; ++i) {
    taps[i] = axis_.Weigh(columns.first + i, inputs.first, weights);
    weights += taps[i].count * axis_.format().parts();
  }
}

void ConvolvedAcross::Read(IndexRange rows, uint8_t* to, size_t step) {
  const ConvolvedColumns columns{reinterpret_cast<const TapPairs*>(taps_.data()),
                                 reinterpret_cast<const WeightPair*>(weights_.data()), axis_.format(),
                                 width_};
  auto* const transposed = reinterpret_cast<int16_t*>(transposed_.data());
  const size_t batch_step = RowStep(input_width_ * input_.pixel_bytes());
  for (size_t done = 0; done < rows.count; done += kRowsAtOnce) {
    const size_t count = std::min(kRowsAtOnce, rows.count - done);
    input_.Read({rows.first + done, count}, batch_.data(), batch_step);
    TransposeRows(batch_.data(), batch_step, input_.pixel_bytes(), input_width_, transposed);
    ConvolveAcross(transposed, channels_, columns, to + done * step, step, count);
  }
}

Status ConvolvedDown::Prepare(IndexRange rows, IndexRange columns) {
  input_rows_ = axis_.InputsOf(rows);
  const size_t step = RowStep(std::min(columns.count, kMaxStripColumns) * pixel_bytes());
  // The ring is filled kRowsAtOnce at a time, so it needs that many rows to spare.
  const size_t capacity =
      std::min(std::bit_ceil(2 * axis_.max_pairs() + kRowsAtOnce), std::bit_floor(kMaxRingBytes / step));
  SCANPAD_TRY(Buffer::Allocate(capacity * step, ring_bytes_));
  SCANPAD_TRY(Buffer::Allocate(axis_.max_weight_bytes(), weights_));
  SCANPAD_TRY(Buffer::Allocate(step * sizeof(int32_t), sums_));
  ring_ = {ring_bytes_.data(), step, capacity};
  return input_.Prepare(input_rows_, columns);
}

void ConvolvedDown::SelectColumns(IndexRange columns) {
  input_.SelectColumns(columns);
  row_bytes_ = columns.count * pixel_bytes();
  held_ = {};
}

void ConvolvedDown::Read(IndexRange rows, uint8_t* to, size_t step) {
  auto* const weights = reinterpret_cast<WeightPair*>(weights_.data());
  auto* const sums = reinterpret_cast<int32_t*>(sums_.data());
  const WeightFormat format = axis_.format();
  const auto max_pairs = static_cast<uint32_t>((ring_.capacity - kRowsAtOnce) / 2);
  for (size_t row = rows.first; row < rows.end(); ++row, to += step) {
    const TapPairs taps = axis_.Weigh(row, input_rows_.first, weights);
    for (uint32_t done = 0; done < taps.count; done += max_pairs) {
      const TapPairs part{taps.first + done, std::min(max_pairs, taps.count - done)};
      const bool is_last = done + part.count == taps.count;
      FillRing(part);
      ConvolveDown(ring_, row_bytes_, part, weights + done * format.parts(), format,
                   done == 0 ? nullptr : sums, is_last ? nullptr : sums, to);
    }
  }
}

// `held_` starts and ends at multiples of kRowsAtOnce, so no batch wraps around the ring.
void ConvolvedDown::FillRing(TapPairs taps) {
  const IndexRange wanted{size_t{2} * taps.first, size_t{2} * taps.count};
  if (wanted.first < held_.first || wanted.first > held_.end())
    held_ = {wanted.first - wanted.first % kRowsAtOnce, 0};
  while (held_.end() < wanted.end()) {
    const size_t next = held_.end();
    input_.Read({input_rows_.first + next, std::min(kRowsAtOnce, input_rows_.count - next)}, ring_.row(next),
                ring_.step);
    (held_.count < ring_.capacity ? held_.count : held_.first) += kRowsAtOnce;
  }
}

}  // namespace scanpad
