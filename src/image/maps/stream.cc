#include "image/maps/stream.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "host/transfer.h"
#include "image/maps/blend.h"
#include "kernels/convert.h"

namespace scanpad {
namespace {

// A strip is a run of the picture's columns. It has at most this many, and reads at most this many of the
// map's.
constexpr size_t kMaxStripColumns = 4096;
constexpr size_t kNoRow = SIZE_MAX;

// T is what a linear blend is computed in. Rows are also used as bytes, for elements no wider than T.
template <class T>
struct MapScratch {
  using Row = std::array<T, kMaxStripColumns>;

  // For each column of the strip: its two cells, counted from the strip's first cell, and their weights.
  std::array<uint32_t, kMaxStripColumns> first;
  std::array<uint32_t, kMaxStripColumns> second;
  std::array<std::array<T, 2>, kMaxStripColumns> weights;
  Row cells;
  // A row of a 16-bit float type, as T.
  Row wide;
  // Rows of the map that have been scaled across: an even one and an odd one.
  std::array<Row, 2> scaled;
  std::array<T, kWindowBytes / sizeof(T)> tile;
};

template <class Array>
uint8_t* BytesOf(Array& array) {
  return reinterpret_cast<uint8_t*>(array.data());
}

// Scales each row of the map across once, and makes the picture's rows from one or two of those.
template <class T>
class Resampler {
 public:
  Resampler(Host& host, const MapJob& job)
      : host_(host), job_(job), size_(SizeOf(job.type)), scratch_(host.workspace().As<MapScratch<T>>()) {}

  void Run() {
    for (size_t column = job_.across.seen_begin(); column < job_.across.seen_end(); column += columns_) {
      StartStrip(column);
      for (size_t plane = 0; plane < job_.planes; ++plane) WriteStrip(plane, column);
    }
  }

 private:
  void StartStrip(size_t first_column) {
    const size_t max_columns = std::min(job_.across.seen_end() - first_column, kMaxStripColumns);
    MapAxis::Taps taps = job_.across.TapsOf(first_column);
    first_cell_ = taps.cells[0];
    columns_ = 0;
    do {
      cells_ = taps.cells[1] - first_cell_ + 1;
      scratch_.first[columns_] = static_cast<uint32_t>(taps.cells[0] - first_cell_);
      scratch_.second[columns_] = static_cast<uint32_t>(taps.cells[1] - first_cell_);
      scratch_.weights[columns_] = WeightsOf(taps);
      if (++columns_ == max_columns) break;
      taps = job_.across.TapsOf(first_column + columns_);
    } while (taps.cells[1] - first_cell_ < kMaxStripColumns);
  }

  void WriteStrip(size_t plane, size_t first_column) {
    const size_t row_bytes = columns_ * size_;
    const size_t stride = job_.across.pixels() * size_;
    uint8_t* const tile = BytesOf(scratch_.tile);
    held_ = {kNoRow, kNoRow};
    for (size_t row = job_.down.seen_begin(); row < job_.down.seen_end();) {
      const size_t rows = std::min(job_.down.seen_end() - row, kWindowBytes / row_bytes);
      for (size_t i = 0; i < rows; ++i) MakeRow(plane, row + i, tile + i * row_bytes);
      const ByteRef to = job_.to + ((plane * job_.down.pixels() + row) * stride + first_column * size_);
      if (row_bytes == stride) {
        Transfer(host_, to, ByteRef::At(tile), rows * row_bytes);
      } else {
        Transfer(host_, to, ByteRef::At(tile), row_bytes, {rows, Step(stride), Step(row_bytes)});
      }
      row += rows;
    }
  }

  void MakeRow(size_t plane, size_t row, uint8_t* to) {
    const MapAxis::Taps taps = job_.down.TapsOf(row);
    const T* const upper = ScaledRow(plane, taps.cells[0]);
    if (job_.filter == MapFilter::kNearest) {
      std::memcpy(to, upper, columns_ * size_);
      return;
    }
    T* const blended = widens() ? scratch_.wide.data() : reinterpret_cast<T*>(to);
    BlendRows(upper, ScaledRow(plane, taps.cells[1]), WeightsOf(taps), columns_, blended);
    if (widens()) Convert(DType::kFloat32, job_.type, blended, to, columns_);
  }

  const T* ScaledRow(size_t plane, size_t map_row) {
    auto& scaled = scratch_.scaled[map_row % 2];
    if (held_[map_row % 2] == map_row) return scaled.data();
    held_[map_row % 2] = map_row;

    const size_t start = (plane * job_.down.cells() + map_row) * job_.across.cells() + first_cell_;
    Transfer(host_, ByteRef::At(scratch_.cells.data()), job_.from + start * size_, cells_ * size_);
    if (job_.filter == MapFilter::kNearest) {
      GatherRuns(BytesOf(scaled), BytesOf(scratch_.cells), size_, scratch_.first.data(), columns_, {});
      return scaled.data();
    }
    if (widens()) Convert(job_.type, DType::kFloat32, scratch_.cells.data(), scratch_.wide.data(), cells_);
    BlendColumns((widens() ? scratch_.wide : scratch_.cells).data(), scratch_.first.data(),
                 scratch_.second.data(), scratch_.weights.data(), columns_, scaled.data());
    return scaled.data();
  }

  [[nodiscard]] bool widens() const { return Has(types::kHalves, job_.type); }

  static std::array<T, 2> WeightsOf(const MapAxis::Taps& taps) {
    return {static_cast<T>(taps.weights[0]), static_cast<T>(taps.weights[1])};
  }

  Host& host_;
  const MapJob& job_;
  size_t size_;
  MapScratch<T>& scratch_;
  // The current strip has `columns_` columns, and reads `cells_` cells of a row, from `first_cell_`.
  size_t columns_ = 0;
  size_t first_cell_ = 0;
  size_t cells_ = 0;
  // Which row of the map is in each of MapScratch::scaled.
  std::array<size_t, 2> held_ = {kNoRow, kNoRow};
};

}  // namespace

void ResampleSeen(Host& host, const MapJob& job) {
  if (SizeOf(job.type) == sizeof(double)) {
    Resampler<double>(host, job).Run();
  } else {
    Resampler<float>(host, job).Run();
  }
}

void FillUnseen(Host& host, const MapJob& job, ByteRef value) {
  const size_t size = SizeOf(job.type);
  const size_t stride = job.across.pixels() * size;
  const size_t plane_bytes = job.down.pixels() * stride;
  const size_t top = job.down.seen_begin() * stride;
  const size_t bottom = job.down.seen_end() * stride;
  const size_t left = job.across.seen_begin() * size;
  const size_t right = job.across.seen_end() * size;
  if (bottom - top == plane_bytes && right - left == stride) return;

  uint8_t* const values = host.workspace().As<Window>().data();
  const size_t values_bytes = std::min(plane_bytes, kWindowBytes);
  Transfer(host, ByteRef::At(values), value, size);
  Repeat(values + size, values, size, values_bytes / size - 1);
  // Fills the bytes [begin, end) of every plane, and the same bytes of the next `rows` - 1 rows.
  const auto fill = [&](size_t begin, size_t end, size_t rows) {
    while (begin < end) {
      const size_t bytes = std::min(end - begin, values_bytes);
      Transfer(host, job.to + begin, ByteRef::At(values), bytes, {rows, Step(stride), 0},
               {job.planes, Step(plane_bytes), 0});
      begin += bytes;
    }
  };
  const size_t seen_rows = job.down.seen_end() - job.down.seen_begin();
  fill(0, top, 1);
  fill(bottom, plane_bytes, 1);
  if (seen_rows == 0) return;
  fill(top, top + left, seen_rows);
  fill(top + right, top + stride, seen_rows);
}

}  // namespace scanpad
