// The pixels that the pad keeps are converted into place, a tile at a time. A tile is a band of rows, within
// a strip of columns if the rows are too long for a window. Each plane's borders are then written from the
// result itself, as in any pad.
#include "image/stream.h"

#include <algorithm>

#include "host/transfer.h"
#include "pad/borders.h"

namespace scanpad {
namespace {

// A band of the input is copied in one piece, unless that would copy this many unwanted bytes for each row.
constexpr size_t kMinSkippedBytes = size_t{4} << 10;

class ImageStream {
 public:
  ImageStream(Host& host, const PadConfig& config, const PixelFormat& format, const ImageInput& from,
              DimsView padded, const Destination& to)
      : host_(host),
        config_(config),
        from_(from),
        to_(to),
        scratch_(host.workspace().As<ImageScratch>()),
        planes_(format.planes()),
        columns_(PaddedAxis::Of(config.amounts[1], from.width, format.in_bytes(), format.out_bytes())),
        rows_(PaddedAxis::Of(config.amounts[0], from.height, from.stride,
                             static_cast<size_t>(padded[1]) * columns_.out_step)),
        plane_bytes_(static_cast<size_t>(padded[0]) * rows_.out_step),
        strip_columns_(std::min(kWindowBytes / std::max(columns_.in_step, columns_.out_step),
                                from.computed == nullptr ? SIZE_MAX : RowSource::kMaxStripColumns)),
        converter_(format, rows_.kept * columns_.kept, scratch_.converter) {}

  void Run() {
    const bool empty = rows_.kept == 0 || columns_.kept == 0;
    for (size_t column = 0; !empty && column < columns_.kept; column += strip_columns_)
      WriteStrip({column, std::min(strip_columns_, columns_.kept - column)});
    for (size_t plane = 0; plane < planes_; ++plane) {
      Borders borders = BordersOf(plane);
      const ByteRef place = to_.place + plane * plane_bytes_;
      if (empty) {
        borders.Fill(place, plane_bytes_, {});
        continue;
      }
      if (!whole_rows_)
        borders.Write(columns_, place + rows_.before * rows_.out_step, {rows_.kept, Step(rows_.out_step), 0});
      borders.Write(rows_, place, {});
    }
  }

 private:
  // Use only one Borders at a time: each keeps its repeated fill in the same window.
  Borders BordersOf(size_t plane) {
    PadConfig config = config_;
    if (config.fill.size() > columns_.out_step) {
      config.fill = config.fill.subspan(plane * columns_.out_step, columns_.out_step);
    }
    return {host_, config, to_};
  }

  // In the functions below, `rows` and `columns` count from the first kept pixel.
  void WriteStrip(IndexRange columns) {
    if (from_.computed != nullptr)
      from_.computed->SelectColumns({columns_.cropped + columns.first, columns.count});
    const size_t in_step = LoadedStep(columns.count * columns_.in_step);
    const size_t out_bytes = whole_rows_ ? rows_.out_step : columns.count * columns_.out_step;
    const size_t band = std::max<size_t>(kWindowBytes / std::max(in_step, out_bytes), 1);
    for (size_t row = 0; row < rows_.kept; row += band) {
      const IndexRange rows{row, std::min(band, rows_.kept - row)};
      const uint8_t* const pixels = Load(rows, columns, in_step);
      for (size_t plane = 0; plane < planes_; ++plane) WriteTile(plane, rows, columns, pixels, in_step);
    }
  }

  // The `step` to pass to Load for rows of `bytes`.
  [[nodiscard]] size_t LoadedStep(size_t bytes) const {
    if (from_.computed != nullptr) return RowSource::RowStep(bytes);
    return from_.place.in_wasm() || from_.stride - bytes < kMinSkippedBytes ? from_.stride : bytes;
  }

  // Gives a tile of the input in wasm memory, with its rows `step` bytes apart.
  const uint8_t* Load(IndexRange rows, IndexRange columns, size_t step) {
    uint8_t* const window = scratch_.pad.input.data();
    rows.first += rows_.cropped;
    if (from_.computed != nullptr) {
      from_.computed->Read(rows, window, step);
      return window;
    }
    const ByteRef first =
        from_.place + (rows.first * from_.stride + (columns_.cropped + columns.first) * columns_.in_step);
    if (first.in_wasm()) return first.pointer();
    CopyRows(ByteRef::At(window), first, columns.count * columns_.in_step,
             {rows.count, Step(step), Step(from_.stride)});
    return window;
  }

  // Converts one plane of a tile. A result in one of the host's arrays is written by way of a window.
  void WriteTile(size_t plane, IndexRange rows, IndexRange columns, const uint8_t* pixels, size_t in_step) {
    const size_t left = (columns_.before + columns.first) * columns_.out_step;
    const size_t bytes = whole_rows_ ? rows_.out_step : columns.count * columns_.out_step;
    const ByteRef to = to_.place + (plane * plane_bytes_ + (rows_.before + rows.first) * rows_.out_step +
                                    (whole_rows_ ? 0 : left));
    uint8_t* const tile = to.in_wasm() ? to.pointer() : scratch_.pad.result.data();
    const Loop loop{rows.count, Step(to.in_wasm() ? rows_.out_step : bytes), Step(in_step)};
    converter_.Run(plane, tile + (whole_rows_ ? left : 0), pixels, columns.count, loop);
    if (whole_rows_) BordersOf(plane).Write(columns_, ByteRef::At(tile), loop);
    if (!to.in_wasm())
      CopyRows(to, ByteRef::At(tile), bytes, {rows.count, Step(rows_.out_step), Step(bytes)});
  }

  // Rows that are equally far apart at `to` and at `from` are copied in one piece, with whatever lies between
  // them.
  void CopyRows(ByteRef to, ByteRef from, size_t bytes, Loop rows) {
    if (rows.to != rows.from) return host_.Copy(to, from, bytes, rows);
    host_.Copy(to, from, (rows.count - 1) * static_cast<size_t>(rows.to) + bytes, {});
  }

  Host& host_;
  const PadConfig& config_;
  const ImageInput& from_;
  const Destination& to_;
  ImageScratch& scratch_;
  const size_t planes_;
  const PaddedAxis columns_;
  const PaddedAxis rows_;
  const size_t plane_bytes_;
  // The most columns in a tile.
  const size_t strip_columns_;
  // Whether a tile holds whole rows of the result, and so has its left and right borders written with it.
  const bool whole_rows_ = columns_.kept <= strip_columns_ && rows_.out_step <= kWindowBytes;
  PixelConverter converter_;
};

}  // namespace

void StreamImage(Host& host, const PadConfig& config, const PixelFormat& format, const ImageInput& from,
                 DimsView padded, const Destination& to) {
  ImageStream(host, config, format, from, padded, to).Run();
}

}  // namespace scanpad
