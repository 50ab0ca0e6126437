#include "image/rows.h"

#include "host/transfer.h"
#include "image/kernels/colour.h"

namespace scanpad {

void StoredRows::Read(IndexRange rows, uint8_t* to, size_t step) {
  Transfer(host_, ByteRef::At(to), pixels_ + (rows.first * stride_ + columns_.first * pixel_bytes()),
           columns_.count * pixel_bytes(), {rows.count, Step(step), Step(stride_)});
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
    ToGray(batch_.data() + row % kBatchRows * batch_step, input_.pixel_bytes(), width_, to);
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
