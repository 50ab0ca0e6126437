// The kept pixels are converted into place, and then each plane's borders are written from the result
// itself, as in any pad.
#include "stream/image_stream.h"

#include <algorithm>

#include "stream/pad_borders.h"
#include "stream/transfer.h"

namespace scanpad {
namespace {

// To skip this much of each row is worth a copy for every row, in place of one for a band.
constexpr size_t kLeastSkippedBytes = size_t{4} << 10;

class ImageStream {
 public:
  ImageStream(Host& host, const PadConfig& config, const PixelFormat& format, const Source& from,
              DimsView padded, const Destination& to)
      : host_(host),
        config_(config),
        to_(to),
        scratch_(host.workspace().As<ImageScratch>()),
        planes_(format.planes()),
        columns_(PaddedAxis::Of(config.amounts[1], from.dims[1], format.in_bytes(), format.out_bytes())),
        rows_(PaddedAxis::Of(config.amounts[0], from.dims[0],
                             static_cast<size_t>(from.dims[1]) * columns_.in_step,
                             static_cast<size_t>(padded[1]) * columns_.out_step)),
        plane_bytes_(static_cast<size_t>(padded[0]) * rows_.out_step),
        converter_(format, rows_.kept * columns_.kept, scratch_.converter) {}

  void Run(ByteRef from) {
    const bool empty = rows_.kept == 0 || columns_.kept == 0;
    const size_t band = kWindowBytes / std::max(rows_.in_step, rows_.out_step);
    const bool banded = band > 0 && rows_.in_step - columns_.kept * columns_.in_step < kLeastSkippedBytes;
    const ByteRef kept = to_.place + rows_.before * rows_.out_step;
    for (size_t row = 0; !empty && row < rows_.kept; row += banded ? band : 1) {
      const ByteRef row_from =
          from + (rows_.cropped + row) * rows_.in_step + columns_.cropped * columns_.in_step;
      if (banded) {
        WriteBand(row_from, kept + row * rows_.out_step, std::min(band, rows_.kept - row));
      } else {
        WriteRow(row_from, kept + row * rows_.out_step + columns_.before * columns_.out_step);
      }
    }
    for (size_t plane = 0; plane < planes_; ++plane) {
      Borders borders = BordersOf(plane);
      const size_t offset = plane * plane_bytes_;
      if (empty) {
        borders.Fill(to_.place + offset, plane_bytes_, {});
        continue;
      }
      if (!banded) borders.Write(columns_, kept + offset, {rows_.kept, Step(rows_.out_step), 0});
      borders.Write(rows_, to_.place + offset, {});
    }
  }

 private:
  // Only one is in use at a time, since each keeps its fill in the same window.
  Borders BordersOf(size_t plane) {
    PadConfig config = config_;
    if (config.fill.size() > columns_.out_step) {
      config.fill = config.fill.subspan(plane * columns_.out_step, columns_.out_step);
    }
    return {host_, config, to_};
  }

  // Whole rows of the result, with their left and right borders.
  void WriteBand(ByteRef from, ByteRef to, size_t count) {
    const Loop rows{count, Step(rows_.out_step), Step(rows_.in_step)};
    const uint8_t* const pixels = Load(from, (count - 1) * rows_.in_step + columns_.kept * columns_.in_step);
    for (size_t plane = 0; plane < planes_; ++plane, to = to + plane_bytes_) {
      uint8_t* const near = Near(to);
      converter_.Run(plane, near + columns_.before * columns_.out_step, pixels, columns_.kept, rows);
      BordersOf(plane).Write(columns_, ByteRef::At(near), rows);
      Store(to, count * rows_.out_step);
    }
  }

  // The kept part of one row, piece by piece.
  void WriteRow(ByteRef from, ByteRef to) {
    const size_t piece = kWindowBytes / std::max(columns_.in_step, columns_.out_step);
    for (size_t done = 0, count = 0; done < columns_.kept; done += count) {
      count = std::min(piece, columns_.kept - done);
      const uint8_t* const pixels = Load(from + done * columns_.in_step, count * columns_.in_step);
      for (size_t plane = 0; plane < planes_; ++plane) {
        const ByteRef piece_to = to + plane * plane_bytes_ + done * columns_.out_step;
        converter_.Run(plane, Near(piece_to), pixels, count, {});
        Store(piece_to, count * columns_.out_step);
      }
    }
  }

  // A window stands in for each end that is the host's.
  const uint8_t* Load(ByteRef from, size_t bytes) {
    if (from.in_wasm()) return from.pointer();
    host_.Copy(ByteRef::At(scratch_.pad.input.data()), from, bytes, {});
    return scratch_.pad.input.data();
  }
  uint8_t* Near(ByteRef to) { return to.in_wasm() ? to.pointer() : scratch_.pad.result.data(); }
  void Store(ByteRef to, size_t bytes) {
    if (!to.in_wasm()) host_.Copy(to, ByteRef::At(Near(to)), bytes, {});
  }

  Host& host_;
  const PadConfig& config_;
  const Destination& to_;
  ImageScratch& scratch_;
  const size_t planes_;
  const PaddedAxis columns_;
  const PaddedAxis rows_;
  const size_t plane_bytes_;
  PixelConverter converter_;
};

}  // namespace

void StreamImage(Host& host, const PadConfig& config, const PixelFormat& format, const Source& from,
                 DimsView padded, const Destination& to) {
  ImageStream(host, config, format, from, padded, to).Run(from.place);
}

}  // namespace scanpad
