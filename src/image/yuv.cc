#include "image/yuv.h"

#include <algorithm>

#include "host/transfer.h"

namespace scanpad {
namespace {

// The weights for a matrix in which luma has these shares of red and of blue.
constexpr YuvWeights ExactWeights(double red, double blue, bool full_range) {
  const auto fixed = [](double weight) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): `weight` is positive, and std::lround is not constexpr
    return static_cast<int32_t>(weight * (1 << YuvWeights::kBits) + 0.5);
  };
  const double green = 1 - red - blue;
  const double chroma = full_range ? 2 : 2 * 255.0 / 224;
  return {.black = static_cast<uint8_t>(full_range ? 0 : 16),
          .luma = fixed(full_range ? 1 : 255.0 / 219),
          .red_v = fixed(chroma * (1 - red)),
          .green_u = -fixed(chroma * (1 - blue) * blue / green),
          .green_v = -fixed(chroma * (1 - red) * red / green),
          .blue_u = fixed(chroma * (1 - blue))};
}

// These are OpenCV's, which it made from a matrix of three decimals.
constexpr YuvWeights kBt601Limited = {16, 1220542, 1673527, -409993, -852492, 2116026};
constexpr YuvWeights kBt601Full = ExactWeights(0.299, 0.114, /*full_range=*/true);
constexpr YuvWeights kBt709Limited = ExactWeights(0.2126, 0.0722, /*full_range=*/false);
constexpr YuvWeights kBt709Full = ExactWeights(0.2126, 0.0722, /*full_range=*/true);

const YuvWeights& WeightsOf(const YuvLayout& layout) {
  if (layout.bt709) return layout.full_range ? kBt709Full : kBt709Limited;
  return layout.full_range ? kBt601Full : kBt601Limited;
}

}  // namespace

YuvRows::YuvRows(Host& host, ByteRef data, const YuvLayout& layout)
    : RowSource(4), host_(host), data_(data), layout_(layout), weights_(WeightsOf(layout)) {}

Status YuvRows::Prepare(IndexRange /*rows*/, IndexRange columns) {
  // Interleaved chroma has an extra byte at each end of the row that divides a pair of pixels.
  sample_step_ = RowStep(std::min(columns.count, kMaxSelectedColumns) + 2);
  return Buffer::Allocate(3 * sample_step_, samples_);
}

void YuvRows::SelectColumns(IndexRange columns) {
  columns_ = columns;
  held_ = kNoRow;
}

void YuvRows::Read(IndexRange rows, uint8_t* to, size_t step) {
  uint8_t* const y = samples_.data();
  const uint8_t* const chroma = y + sample_step_;
  const bool v_first = layout_.interleaved && layout_.v.offset < layout_.u.offset;
  const uint8_t* const second = chroma + (layout_.interleaved ? 1 : sample_step_);
  const YuvSamples all{y, v_first ? second : chroma, v_first ? chroma : second, chroma_step()};
  // A first pixel in an odd column is the second of its pair, so it is converted alone.
  const size_t alone = columns_.first % 2;
  const YuvSamples rest{y + alone, all.u + alone * chroma_step(), all.v + alone * chroma_step(),
                        chroma_step()};
  for (size_t row = rows.first; row < rows.end(); ++row, to += step) {
    Load(y, layout_.y, row, columns_);
    if (held_ != row / 2) LoadChroma(row / 2);
    if (alone != 0) YuvToRgb(all, weights_, 1, to);
    YuvToRgb(rest, weights_, columns_.count - alone, to + alone * pixel_bytes());
  }
}

void YuvRows::Load(uint8_t* to, SampleRows plane, size_t row, IndexRange bytes) {
  Transfer(host_, ByteRef::At(to), data_ + (plane.offset + row * plane.stride + bytes.first), bytes.count);
}

void YuvRows::LoadChroma(size_t row) {
  const size_t first = columns_.first / 2;
  const IndexRange bytes{first * chroma_step(), ((columns_.end() + 1) / 2 - first) * chroma_step()};
  uint8_t* const to = samples_.data() + sample_step_;
  if (layout_.interleaved) {
    Load(to, {std::min(layout_.u.offset, layout_.v.offset), layout_.u.stride}, row, bytes);
  } else {
    Load(to, layout_.u, row, bytes);
    Load(to + sample_step_, layout_.v, row, bytes);
  }
  held_ = row;
}

}  // namespace scanpad
