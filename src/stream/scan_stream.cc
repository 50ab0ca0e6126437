// Which axes share a sweep, and how a sweep is cut into tiles.
#include "stream/scan_stream.h"

#include <algorithm>

#include "kernels/convert.h"
#include "stream/scan_offsets.h"
#include "stream/scan_sweep.h"

namespace scanpad {
namespace {

static_assert(kWindowBytes % (kRowCut * sizeof(double)) == 0, "a tile must end where a row may be cut");

// What a tile must hold whole, for all but the outermost of `axes` to be scanned inside it.
size_t LargestInnerSlab(DimsView dims, std::span<const int64_t> axes) {
  const int64_t outermost = std::ranges::min(axes);
  size_t largest = 1;
  for (const int64_t axis : axes) {
    if (axis != outermost) largest = std::max(largest, ScanAxis(dims, axis).slab());
  }
  return largest;
}

// Tiles follow the outermost axis of a sweep, whose running values carry over from one to the next.
struct Tiling {
  // Scans rows [first_row, first_row + length) of each slab, which are too many for one tile.
  void LongScans(size_t first_row, size_t length) const {
    const size_t widest = std::min(axis.inner, capacity - capacity % whole);
    size_t most_rows = widest == axis.inner ? capacity / widest : 1;
    if (sweep.needs_no_window() && widest > 1 && widest == axis.inner) most_rows = length;
    for (size_t slab = 0; slab < slabs; ++slab) {
      for (size_t column = 0, width = 0; column < axis.inner; column += width) {
        width = std::min(widest, axis.inner - column);
        // A single column would be summed as a contiguous row is, which rounds differently.
        if (axis.inner - column - width == 1) --width;
        for (size_t done = 0, rows = 0; done < length; done += rows) {
          rows = std::min(most_rows, length - done);
          const size_t row = first_row + (reverse ? length - done - rows : done);
          sweep.Process({.offset = slab * axis.slab() + row * axis.inner + column,
                         .rows = rows,
                         .width = width,
                         .done = done});
        }
      }
    }
  }

  void WholeAxis() const {
    const size_t most = capacity / axis.slab();
    if (most == 0) return LongScans(0, axis.length);
    for (size_t slab = 0, count = 0; slab < slabs; slab += count) {
      count = std::min(most, slabs - slab);
      sweep.Process({.offset = slab * axis.slab(), .slabs = count, .rows = axis.length, .width = axis.inner});
    }
  }

  // Each batch of segments is scanned in every slab, so that the offsets are read only once.
  void Segments(OffsetReader offsets, uint32_t* cuts) const {
    const size_t most_rows = capacity / axis.inner;
    for (size_t first_row = 0, rows = 0; first_row < axis.length; first_row += rows) {
      const size_t segments = offsets.NextSegments(most_rows, cuts);
      rows = cuts[segments];
      if (rows > most_rows) {
        LongScans(first_row, rows);
        continue;
      }
      // Whole slabs that share a tile are one long slab, whose cuts repeat.
      const size_t most = rows == axis.length ? std::min(most_rows / rows, slabs) : 1;
      for (size_t i = segments + 1; i <= most * segments; ++i)
        cuts[i] = cuts[i - segments] + static_cast<uint32_t>(rows);
      for (size_t slab = 0, count = 0; slab < slabs; slab += count) {
        count = std::min(most, slabs - slab);
        sweep.Process({.offset = slab * axis.slab() + first_row * axis.inner,
                       .slabs = count * segments,
                       .rows = count * rows,
                       .width = axis.inner,
                       .cuts = cuts});
      }
    }
  }

  ScanSweep& sweep;
  ScanAxis axis;
  size_t slabs;
  // The accumulators that a window holds, and the number of them that a tile must be a multiple of.
  size_t capacity;
  size_t whole;
  bool reverse;
};

}  // namespace

void StreamScan(Host& host, const ScanConfig& config, const Source& from, DimsView result_dims, ByteRef to) {
  const size_t capacity = kWindowBytes / SizeOf(WideTypeOf(config.type));
  Source source = from;
  for (auto left = config.axes; !left.empty(); source = {config.type, result_dims, to}) {
    auto axes = left;
    while (LargestInnerSlab(result_dims, axes) > capacity) axes = axes.first(axes.size() - 1);
    left = left.subspan(axes.size());

    ScanSweep sweep(host, config, axes, source, result_dims, to);
    const Tiling tiling{.sweep = sweep,
                        .axis = sweep.outermost(),
                        .slabs = static_cast<size_t>(CountOf(result_dims)) / sweep.outermost().slab(),
                        .capacity = capacity,
                        .whole = LargestInnerSlab(result_dims, axes),
                        .reverse = config.reverse};
    if (config.offsets == nullptr) {
      tiling.WholeAxis();
    } else {
      tiling.Segments({host, *config.offsets}, host.workspace().As<ScanScratch>().cuts.data());
    }
  }
}

}  // namespace scanpad
