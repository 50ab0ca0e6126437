// Pictures whose pixels are made on demand, a few rows at a time. A crop or a resize is a chain of them, in
// which each asks the one before for just the pixels that it needs. Only StoredRows, ColourRows and
// CroppedRows take other pixels than 8-bit ones.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "core/memory.h"
#include "host/host.h"

namespace scanpad {

// Consecutive rows or columns.
struct IndexRange {
  size_t first = 0;
  size_t count = 0;

  [[nodiscard]] size_t end() const { return first + count; }
};

struct PictureSize {
  size_t height;
  size_t width;

  bool operator==(const PictureSize&) const = default;
};

// A rectangle of pixels, which may reach outside the picture.
struct Rectangle {
  int64_t top;
  int64_t left;
  int64_t height;
  int64_t width;
};

class RowSource {
 public:
  // A wider picture is read in strips of columns, which bounds the buffers of the whole chain.
  static constexpr size_t kMaxStripColumns = 8192;
  // No source is asked for more columns at once than this, the widest picture that can be resized.
  static constexpr size_t kMaxSelectedColumns = size_t{1} << 17;

  // The room for a row of `bytes`, with the slack that the kernels may read and write after it.
  static constexpr size_t RowStep(size_t bytes) { return (bytes + 31) / 16 * 16; }

  [[nodiscard]] size_t pixel_bytes() const { return pixel_bytes_; }

  // Allocates what is needed to read these pixels, of which there must be some. The other calls cannot fail.
  virtual Status Prepare(IndexRange rows, IndexRange columns) = 0;
  // Chooses the columns that Read gives, among the prepared ones. For the last source of a chain there may be
  // at most kMaxStripColumns.
  virtual void SelectColumns(IndexRange columns) = 0;
  // Writes some of the prepared rows, `step` bytes apart, where `step` is at least their RowStep. Going from
  // the top down is quickest.
  virtual void Read(IndexRange rows, uint8_t* to, size_t step) = 0;

 protected:
  static constexpr size_t kNoRow = SIZE_MAX;

  explicit RowSource(size_t pixel_bytes) : pixel_bytes_(pixel_bytes) {}
  ~RowSource() = default;

 private:
  size_t pixel_bytes_;
};

// The caller's own picture, whose rows are `stride` bytes apart.
class StoredRows final : public RowSource {
 public:
  StoredRows(Host& host, ByteRef pixels, size_t pixel_bytes, size_t stride)
      : RowSource(pixel_bytes), host_(host), pixels_(pixels), stride_(stride) {}

  Status Prepare(IndexRange /*rows*/, IndexRange /*columns*/) override { return {}; }
  void SelectColumns(IndexRange columns) override { columns_ = columns; }
  void Read(IndexRange rows, uint8_t* to, size_t step) override;

 private:
  Host& host_;
  ByteRef pixels_;
  size_t stride_;
  IndexRange columns_;
};

// Gray pixels, with or without alpha, as three equal colours.
class ColourRows final : public RowSource {
 public:
  ColourRows(RowSource& input, size_t element_bytes) : RowSource(3 * element_bytes), input_(input) {}

  Status Prepare(IndexRange rows, IndexRange columns) override;
  void SelectColumns(IndexRange columns) override;
  void Read(IndexRange rows, uint8_t* to, size_t step) override;

 private:
  RowSource& input_;
  Buffer grays_;
  size_t width_ = 0;
};

// A rectangle of another source, which has the size `whole`.
class CroppedRows final : public RowSource {
 public:
  // What lies outside the input is the pixel `background`, or zeros if that is null.
  CroppedRows(Host& host, RowSource& input, PictureSize whole, const Rectangle& crop,
              const ByteRef* background)
      : RowSource(input.pixel_bytes()),
        host_(host),
        input_(input),
        whole_(whole),
        crop_(crop),
        background_(background) {}

  Status Prepare(IndexRange rows, IndexRange columns) override;
  void SelectColumns(IndexRange columns) override;
  void Read(IndexRange rows, uint8_t* to, size_t step) override;

 private:
  // Some of the crop's rows or columns: how many lie before the input, which of the input's come next, and
  // how many lie after it.
  struct Parts {
    size_t before;
    IndexRange inside;
    size_t after;
  };

  static Parts Divide(IndexRange range, int64_t origin, size_t length);
  void Fill(uint8_t* to, size_t step, size_t rows, size_t columns) const;

  Host& host_;
  RowSource& input_;
  PictureSize whole_;
  Rectangle crop_;
  const ByteRef* background_;
  Buffer outside_pixel_;
  // Whether any of the prepared rows lies in the input. If none does, the input is never used.
  bool meets_rows_ = false;
  Parts columns_{};
};

// The gray of pixels that have 2, 3 or 4 bytes.
class GrayRows final : public RowSource {
 public:
  // `in_strips` says that this is the last source of its chain, so that it never reads more than
  // kMaxStripColumns at once.
  GrayRows(RowSource& input, bool blue_first, bool in_strips)
      : RowSource(1), input_(input), blue_first_(blue_first), in_strips_(in_strips) {}

  Status Prepare(IndexRange rows, IndexRange columns) override;
  void SelectColumns(IndexRange columns) override;
  void Read(IndexRange rows, uint8_t* to, size_t step) override;

 private:
  static constexpr size_t kBatchRows = 4;

  RowSource& input_;
  bool blue_first_;
  bool in_strips_;
  Buffer batch_;
  size_t width_ = 0;
};

// RGBA pixels after Premultiply or Unpremultiply.
class AlphaRows final : public RowSource {
 public:
  using Kernel = void(uint8_t* pixels, size_t count);

  AlphaRows(RowSource& input, Kernel* kernel) : RowSource(4), input_(input), kernel_(kernel) {}

  Status Prepare(IndexRange rows, IndexRange columns) override { return input_.Prepare(rows, columns); }
  void SelectColumns(IndexRange columns) override;
  void Read(IndexRange rows, uint8_t* to, size_t step) override;

 private:
  RowSource& input_;
  Kernel* kernel_;
  size_t width_ = 0;
};

}  // namespace scanpad
