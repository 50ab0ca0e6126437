// Running sums along contiguous rows of uneven length.
//
// A loop that stops at each row's end spends most of its time on mispredicted branches. This one sums whole
// groups of vectors, past the end: no output depends on a later element, and the next row overwrites the
// extra outputs.
#include "scan/kernels/row_sum.h"

namespace scanpad {
namespace {

// Sums rows in the order of the scan, each of which may read and write up to a stretch past its end. It stops
// at the first row for which that could leave the tile, and returns how many rows are left for SumRows.
template <class T, bool kReverse>
HWY_NOINLINE size_t SumOverrunningRows(const ScanTile& tile, bool exclusive) {
  using Sum = RowSum<T, kReverse, false>;
  const T seed = *static_cast<const T*>(tile.seed);
  const T* const tile_in = static_cast<const T*>(tile.in);
  T* const tile_out = static_cast<T*>(tile.out);
  const uint32_t* cut = tile.cuts + (kReverse ? tile.slabs : 0);
  const size_t last_safe = kReverse ? Sum::kStretch : tile.rows - Sum::kStretch;
  // An exclusive scan is the inclusive one written a place later.
  const ptrdiff_t lag = exclusive ? Sum::kStep : 0;
  Sum sum;
  for (; kReverse ? cut[-1] >= last_safe : cut[1] <= last_safe; cut += Sum::kStep) {
    const T* in = tile_in + *cut;
    T* out = tile_out + *cut + lag;
    *Sum::Ahead(tile_out + *cut, 1) = seed;
    const T* const end = tile_in + cut[Sum::kStep];
    const auto unfinished = [&] { return kReverse ? in > end : in < end; };
    sum.Start(seed);
    do {
      sum.SumGroup(in, out);
      // A group of 64-bit elements has only eight, too few for this branch to predict well, so they always
      // get a second group.
      if (sizeof(T) == 4 && !unfinished()) break;
      sum.SumGroup(in, out);
      if (!unfinished()) break;
      sum.EndStretch();
    } while (true);
  }
  return static_cast<size_t>(kReverse ? cut - tile.cuts : tile.cuts + tile.slabs - cut);
}

}  // namespace

void SumSegments(const ScanKind& kind, const ScanTile& tile) {
  size_t left = tile.slabs;
  if (tile.in != tile.out && tile.rows > kRowCut) {
    WithAccumulator(kind.accumulator, [&]<class T>(T) {
      left =
          (kind.reverse ? SumOverrunningRows<T, true> : SumOverrunningRows<T, false>)(tile, kind.exclusive);
    });
  }
  const size_t element_bytes = SizeOf(kind.accumulator);
  for (const uint32_t* cut = tile.cuts + (kind.reverse ? 0 : tile.slabs - left); left > 0; --left, ++cut) {
    SumRows(kind, {.in = static_cast<const uint8_t*>(tile.in) + *cut * element_bytes,
                   .out = static_cast<uint8_t*>(tile.out) + *cut * element_bytes,
                   .rows = cut[1] - cut[0],
                   .seed = tile.seed,
                   .carry = tile.carry});
  }
}

}  // namespace scanpad
