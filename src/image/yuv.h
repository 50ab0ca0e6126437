// A camera's or a decoder's picture, in which each block of 2 x 2 pixels shares one sample of chroma.
#pragma once

#include "image/kernels/yuv.h"
#include "image/rows.h"

namespace scanpad {

// Where the rows of one kind of sample lie, in bytes from the start of the picture's data.
struct SampleRows {
  size_t offset;
  size_t stride;
};

struct YuvLayout {
  SampleRows y;
  SampleRows u;
  SampleRows v;
  // Whether u and v alternate in one plane, as in NV12 and NV21. Their offsets are then 1 apart.
  bool interleaved;
  // The colour space: BT.709 or BT.601, with samples from 0 to 255 or in the limited range.
  bool bt709;
  bool full_range;
};

// The picture as pixels of 4 bytes: R, G, B and one that means nothing.
class YuvRows final : public RowSource {
 public:
  YuvRows(Host& host, ByteRef data, const YuvLayout& layout);

  Status Prepare(IndexRange rows, IndexRange columns) override;
  void SelectColumns(IndexRange columns) override;
  void Read(IndexRange rows, uint8_t* to, size_t step) override;

 private:
  [[nodiscard]] size_t chroma_step() const { return layout_.interleaved ? 2 : 1; }
  void Load(uint8_t* to, SampleRows plane, size_t row, IndexRange bytes);
  void LoadChroma(size_t row);

  Host& host_;
  ByteRef data_;
  YuvLayout layout_;
  YuvWeights weights_;
  IndexRange columns_;
  // Three rows, `sample_step_` bytes apart: the selected samples of y, and those of u and v, which share the
  // second row if they are interleaved.
  Buffer samples_;
  size_t sample_step_ = 0;
  // The row of chroma that `samples_` holds.
  size_t held_ = kNoRow;
};

}  // namespace scanpad
