#include "image/rows.h"

#include "host/transfer.h"
#include "image/kernels/colour.h"

namespace scanpad {

void StoredRows::Read(IndexRange rows, uint8_t* to, size_t step) {
  Transfer(host_, ByteRef::At(to), pixels_ + (rows.first * stride_ + columns_.first * pixel_bytes()),
           columns_.count * pixel_bytes(), {rows.count, Step(step), Step(stride_)});
}

Status ColourRows::Prepare(IndexRange rows, IndexRange columns) {
  const size_t max_columns = std::min(columns.count, kMaxSelectedColumns);
  SCANPAD_TRY(Buffer::Allocate(RowStep(max_columns * input_.pixel_bytes()), grays_));
  return input_.Prepare(rows, columns);
}

void ColourRows::SelectColumns(IndexRange columns) {
  width_ = columns.count;
  input_.SelectColumns(columns);
}

void ColourRows::Read(IndexRange rows, uint8_t* to, size_t step) {
  const size_t element_bytes = pixel_bytes() / 3;
  const Loop pixels{width_, Step(pixel_bytes()), Step(input_.pixel_bytes())};
  for (size_t row = rows.first; row < rows.end(); ++row, to += step) {
    input_.Read({row, 1}, grays_.data(), RowStep(width_ * input_.pixel_bytes()));
    for (size_t colour = 0; colour < 3; ++colour)
      CopyStrided(to + colour * element_bytes, grays_.data(), element_bytes, pixels);
  }
}

CroppedRows::Parts CroppedRows::Divide(IndexRange range, int64_t origin, size_t length) {
  const int64_t first = origin + static_cast<int64_t>(range.first);
  const auto count_before = [&](size_t edge) {
    return static_cast<size_t>(
        std::clamp<int64_t>(static_cast<int64_t>(edge) - first, 0, static_cast<int64_t>(range.count)));
  };
  const size_t before = count_before(0);
  const size_t end = count_before(length);
  return {before, {static_cast<size_t>(std::max<int64_t>(first, 0)), end - before}, range.count - end};
}

Status CroppedRows::Prepare(IndexRange rows, IndexRange columns) {
  SCANPAD_TRY(Buffer::Allocate(pixel_bytes(), outside_pixel_));
  std::fill_n(outside_pixel_.data(), pixel_bytes(), 0);
  if (background_ != nullptr)
    Transfer(host_, ByteRef::At(outside_pixel_.data()), *background_, pixel_bytes());
  const IndexRange input_rows = Divide(rows, crop_.top, whole_.height).inside;
  const IndexRange input_columns = Divide(columns, crop_.left, whole_.width).inside;
  meets_rows_ = input_rows.count > 0;
  return meets_rows_ && input_columns.count > 0 ? input_.Prepare(input_rows, input_columns) : Status{};
}

void CroppedRows::SelectColumns(IndexRange columns) {
  columns_ = Divide(columns, crop_.left, whole_.width);
  if (meets_rows_ && columns_.inside.count > 0) input_.SelectColumns(columns_.inside);
}

// The input is read first, since it may write past its last pixel.
void CroppedRows::Read(IndexRange rows, uint8_t* to, size_t step) {
  const auto [above, inside, below] = Divide(rows, crop_.top, whole_.height);
  const size_t right = columns_.before + columns_.inside.count;
  uint8_t* const middle = to + above * step;
  if (inside.count > 0 && columns_.inside.count > 0)
    input_.Read(inside, middle + columns_.before * pixel_bytes(), step);
  Fill(to, step, above, right + columns_.after);
  Fill(middle, step, inside.count, columns_.before);
  Fill(middle + right * pixel_bytes(), step, inside.count, columns_.after);
  Fill(middle + inside.count * step, step, below, right + columns_.after);
}

void CroppedRows::Fill(uint8_t* to, size_t step, size_t rows, size_t columns) const {
  if (rows == 0 || columns == 0) return;
  CopyStrided(to, outside_pixel_.data(), pixel_bytes(), {columns, Step(pixel_bytes()), 0});
  CopyStrided(to + step, to, columns * pixel_bytes(), {rows - 1, Step(step), 0});
}

Status GrayRows::Prepare(IndexRange rows, IndexRange columns) {
  const size_t max_columns = in_strips_ ? std::min(columns.count, kMaxStripColumns) : columns.count;
  SCANPAD_TRY(Buffer::Allocate(kBatchRows * RowStep(max_columns * input_.pixel_bytes()), batch_));
  return input_.Prepare(rows, columns);
}

void GrayRows::SelectColumns(IndexRange columns) {
  width_ = columns.count;
  input_.SelectColumns(columns);
}

void GrayRows::Read(IndexRange rows, uint8_t* to, size_t step) {
  const size_t batch_step = RowStep(width_ * input_.pixel_bytes());
  for (size_t row = 0; row < rows.count; ++row, to += step) {
    if (row % kBatchRows == 0)
      input_.Read({rows.first + row, std::min(kBatchRows, rows.count - row)}, batch_.data(), batch_step);
    ToGray(batch_.data() + row % kBatchRows * batch_step, input_.pixel_bytes(), blue_first_, width_, to);
  }
}

void AlphaRows::SelectColumns(IndexRange columns) {
  width_ = columns.count;
  input_.SelectColumns(columns);
}

void AlphaRows::Read(IndexRange rows, uint8_t* to, size_t step) {
  input_.Read(rows, to, step);
  for (size_t row = 0; row < rows.count; ++row) kernel_(to + row * step, width_);
}

}  // namespace scanpad
