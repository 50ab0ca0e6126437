// Groups the scanned axes into sweeps (passes over the tensor), and cuts each sweep into tiles. A slab is one
// whole scan axis with all the axes after it: dims [2, 5, 3] have 2 slabs of 5 rows of width 3 along axis 1.
#include "scan/stream.h"

#include <algorithm>

#include "kernels/convert.h"
#include "scan/offsets.h"
#include "scan/sweep.h"

namespace scanpad {
namespace {

static_assert(kWindowBytes % (kRowCut * sizeof(double)) == 0, "a tile must end where a row may be cut");

// Only the outermost of `axes` carries its state between tiles, so a tile must hold whole slabs of the
// others. This gives the largest of those, in elements.
size_t LargestInnerSlab(DimsView dims, std::span<const int64_t> axes) {
  const int64_t outermost = std::ranges::min(axes);
  size_t largest = 1;
  for (const int64_t axis : axes) {
    if (axis != outermost) largest = std::max(largest, ScanAxis(dims, axis).slab());
  }
  return largest;
}

// Cuts a sweep into tiles along its outermost scanned axis.
struct Tiling {
  // Scans rows [first_row, first_row + length) of each slab, which are too many for one tile.
  void LongScans(size_t first_row, size_t length) const {
    const size_t max_width = std::min(axis.inner, capacity - capacity % granule);
    size_t max_rows = max_width == axis.inner ? capacity / max_width : 1;
    if (sweep.needs_no_window() && max_width > 1 && max_width == axis.inner) max_rows = length;
    for (size_t slab = 0; slab < slabs; ++slab) {
      for (size_t column = 0, width = 0; column < axis.inner; column += width) {
        width = std::min(max_width, axis.inner - column);
        // Never leave one last column: a tile of width 1 takes the row kernel, which rounds differently.
        if (axis.inner - column - width == 1) --width;
        for (size_t done = 0, rows = 0; done < length; done += rows) {
          rows = std::min(max_rows, length - done);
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
    const size_t slabs_per_tile = capacity / axis.slab();
    if (slabs_per_tile == 0) return LongScans(0, axis.length);
    for (size_t slab = 0, count = 0; slab < slabs; slab += count) {
      count = std::min(slabs_per_tile, slabs - slab);
      sweep.Process({.offset = slab * axis.slab(), .slabs = count, .rows = axis.length, .width = axis.inner});
    }
  }

  // Each batch of segments is scanned in every slab, so that the offsets are read only once.
  void Segments(OffsetReader offsets, uint32_t* cuts) const {
    const size_t max_rows = capacity / axis.inner;
    for (size_t first_row = 0, rows = 0; first_row < axis.length; first_row += rows) {
      const size_t segments = offsets.NextSegments(max_rows, cuts);
      rows = cuts[segments];
      if (rows > max_rows) {
        LongScans(first_row, rows);
        continue;
      }
      // If several whole slabs fit in a tile, they are scanned as one long slab with `cuts` repeated.
      const size_t slabs_per_tile = rows == axis.length ? std::min(max_rows / rows, slabs) : 1;
      for (size_t i = segments + 1; i <= slabs_per_tile * segments; ++i)
        cuts[i] = cuts[i - segments] + static_cast<uint32_t>(rows);
      for (size_t slab = 0, count = 0; slab < slabs; slab += count) {
        count = std::min(slabs_per_tile, slabs - slab);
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
  // How many accumulators a window holds.
  size_t capacity;
  // A tile's size in elements must be a multiple of this, so that it holds whole slabs of the other scanned
  // axes.
  size_t granule;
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
                        .granule = LargestInnerSlab(result_dims, axes),
                        .reverse = config.reverse};
    if (config.offsets == nullptr) {
      tiling.WholeAxis();
    } else {
      tiling.Segments({host, *config.offsets}, host.workspace().As<ScanScratch>().cuts.data());
    }
  }
}

}  // namespace scanpad
