#include "image/opencv.h"

#include <algorithm>
#include <cmath>

namespace scanpad {
namespace {

constexpr size_t WholeGroups(size_t columns) {
  return (columns + LinearColumns::kGroup - 1) / LinearColumns::kGroup * LinearColumns::kGroup;
}

}  // namespace

LinearAxis::LinearAxis(size_t from, size_t to, Direction direction)
    : last_(from - 1), scale_(OpenCvScale(from, to)), direction_(direction) {}

// As in OpenCV, the position is computed in float64 and the rest in float32.
LinearAxis::Taps LinearAxis::TapsOf(size_t output) const {
  const auto last = static_cast<float>(last_);
  auto position = static_cast<float>((static_cast<double>(output) + 0.5) * scale_ - 0.5);
  if (direction_ == Direction::kAcross) position = std::clamp(position, 0.0F, last);
  const float before = std::floor(position);
  const float fraction = position - before;
  const auto weight = [](float share) { return static_cast<int16_t>(std::nearbyint(share * kLinearOne)); };
  const auto input = [&](float index) { return static_cast<size_t>(std::clamp(index, 0.0F, last)); };
  return {{input(before), input(before + 1)}, {weight(1 - fraction), weight(fraction)}};
}

IndexRange LinearAxis::InputsOf(IndexRange outputs) const {
  const size_t first = TapsOf(outputs.first).inputs[0];
  return {first, TapsOf(outputs.end() - 1).inputs[1] + 1 - first};
}

Status LinearRows::Prepare(IndexRange rows, IndexRange columns) {
  const IndexRange input_columns = across_.InputsOf(columns);
  const size_t max_columns = WholeGroups(std::min(columns.count, kMaxStripColumns));
  input_step_ = RowStep(input_columns.count * input_.pixel_bytes());
  SCANPAD_TRY(Buffer::Allocate(max_columns * sizeof(uint32_t), offsets_));
  SCANPAD_TRY(Buffer::Allocate(max_columns * sizeof(WeightPair), weights_));
  SCANPAD_TRY(Buffer::Allocate(held_.size() * input_step_, input_rows_));
  return input_.Prepare(down_.InputsOf(rows), input_columns);
}

void LinearRows::SelectColumns(IndexRange columns) {
  const IndexRange inputs = across_.InputsOf(columns);
  input_.SelectColumns(inputs);
  width_ = columns.count;
  held_ = {kNoRow, kNoRow};
  auto* const offsets = reinterpret_cast<uint32_t*>(offsets_.data());
  auto* const weights = reinterpret_cast<WeightPair*>(weights_.data());
  for (size_t i = 0; i < WholeGroups(width_); ++i) {
    const LinearAxis::Taps taps = across_.TapsOf(columns.first + std::min(i, width_ - 1));
    offsets[i] = static_cast<uint32_t>((taps.inputs[0] - inputs.first) * input_.pixel_bytes());
    weights[i] = taps.weights;
  }
}

void LinearRows::Read(IndexRange rows, uint8_t* to, size_t step) {
  const LinearColumns columns{reinterpret_cast<const uint32_t*>(offsets_.data()),
                              reinterpret_cast<const WeightPair*>(weights_.data()), width_};
  for (size_t row = rows.first; row < rows.end(); ++row, to += step) {
    const auto [inputs, weights] = down_.TapsOf(row);
    const uint8_t* const upper = InputRow(inputs[0]);
    // A row of weight 0 need not be read. From 1080 rows to 360, that is every lower row.
    const uint8_t* const lower = weights[1] == 0 ? upper : InputRow(inputs[1]);
    if (across_.halves() && down_.halves()) {
      HalveRow(upper, lower, input_.pixel_bytes(), width_, to);
    } else {
      InterpolateRow(upper, lower, input_.pixel_bytes(), columns, weights, to);
    }
  }
}

const uint8_t* LinearRows::InputRow(size_t row) {
  uint8_t* const place = input_rows_.data() + row % 2 * input_step_;
  if (held_[row % 2] != row) input_.Read({row, 1}, place, input_step_);
  held_[row % 2] = row;
  return place;
}

}  // namespace scanpad
