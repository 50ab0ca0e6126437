#include "image/nearest.h"

#include <algorithm>

#include "image/kernels/resize.h"
#include "image/opencv.h"

namespace scanpad {

NearestAxis::NearestAxis(size_t from, size_t to, Rule rule)
    : last_(from - 1),
      rule_(rule),
      step_(rule == Rule::kOpenCv ? OpenCvScale(from, to)
                                  : static_cast<double>(from) / static_cast<double>(to)),
      position_(step_ / 2) {}

size_t NearestAxis::InputOf(size_t output) {
  if (rule_ == Rule::kOpenCv)
    return std::min(static_cast<size_t>(static_cast<double>(output) * step_), last_);
  if (output < output_) {
    output_ = 0;
    position_ = step_ / 2;
  }
  for (; output_ < output; ++output_) position_ += step_;
  return std::min(static_cast<size_t>(position_), last_);
}

IndexRange NearestAxis::InputsOf(IndexRange outputs) {
  const size_t first = InputOf(outputs.first);
  NearestAxis ahead = *this;
  return {first, ahead.InputOf(outputs.end() - 1) + 1 - first};
}

Status NearestRows::Prepare(IndexRange rows, IndexRange columns) {
  const IndexRange input_columns = across_.InputsOf(columns);
  input_step_ = RowStep(input_columns.count * input_.pixel_bytes());
  SCANPAD_TRY(Buffer::Allocate(std::min(columns.count, kMaxStripColumns) * sizeof(uint32_t), offsets_));
  SCANPAD_TRY(Buffer::Allocate(input_step_, input_row_));
  return input_.Prepare(top_.InputsOf(rows), input_columns);
}

void NearestRows::SelectColumns(IndexRange columns) {
  const IndexRange inputs = across_.InputsOf(columns);
  input_.SelectColumns(inputs);
  width_ = columns.count;
  down_ = top_;
  held_ = kNoRow;
  auto* const offsets = reinterpret_cast<uint32_t*>(offsets_.data());
  for (size_t i = 0; i < width_; ++i)
    offsets[i] =
        static_cast<uint32_t>((across_.InputOf(columns.first + i) - inputs.first) * input_.pixel_bytes());
}

void NearestRows::Read(IndexRange rows, uint8_t* to, size_t step) {
  const auto* const offsets = reinterpret_cast<const uint32_t*>(offsets_.data());
  for (size_t row = rows.first; row < rows.end(); ++row, to += step) {
    const size_t input = down_.InputOf(row);
    if (input != held_) input_.Read({input, 1}, input_row_.data(), input_step_);
    held_ = input;
    PickPixels(input_row_.data(), input_.pixel_bytes(), offsets, width_, to);
  }
}

}  // namespace scanpad
