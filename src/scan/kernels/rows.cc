// Running sums along contiguous rows of one length.
#include "scan/kernels/row_sum.h"

namespace scanpad {
namespace {

// Sums the last `count` elements of a row, which are fewer than a group. The additions are those that a whole
// group would start with.
template <class T, bool kReverse, bool kExclusive>
HWY_INLINE void SumRest(RowSum<T, kReverse, kExclusive>& sum, const T*& in, T*& out, size_t count) {
  using Sum = RowSum<T, kReverse, kExclusive>;
  constexpr Tag<T> d;
  auto local = hn::Zero(d);
  for (; count >= kLanes<T>; count -= kLanes<T>) {
    local = hn::Add(local, sum.Prefix(hn::LoadU(d, Sum::Ahead(in, kLanes<T>))));
    sum.Store(local, Sum::Ahead(out, kLanes<T>));
    local = Sum::Last(local);
    in += Sum::kStep * static_cast<ptrdiff_t>(kLanes<T>);
    out += Sum::kStep * static_cast<ptrdiff_t>(kLanes<T>);
  }
  T prefix = 0;
  T result = hn::GetLane(Sum::Last(sum.sums));
  for (size_t i = count % kLanes<T>; i > 0; --i, in += Sum::kStep, out += Sum::kStep) {
    const T previous = result;
    prefix += *Sum::Ahead(in, 1);
    result = hn::GetLane(sum.partial) + (hn::GetLane(local) + prefix);
    if constexpr (Sum::kFolds) result = hn::GetLane(sum.base) + result;
    *Sum::Ahead(out, 1) = kExclusive ? previous : result;
  }
}

template <class T, bool kReverse, bool kExclusive>
HWY_NOINLINE void SumLongRows(const ScanTile& tile) {
  using Sum = RowSum<T, kReverse, kExclusive>;
  const size_t length = tile.rows;
  const bool continues = tile.done != 0;
  T* const carry = static_cast<T*>(tile.carry);
  RowCursors<T, kReverse> at(tile);
  Sum sum;
  for (size_t row = tile.slabs; row > 0; --row) {
    sum.Start(continues ? carry[0] : at.NextSeed());
    if (Sum::kFolds && continues) sum.partial = hn::Set(Sum::d, carry[1]);
    for (size_t groups = length / Sum::kGroup; groups > 0; groups -= 2) {
      sum.SumGroup(at.in, at.out);
      if (groups == 1) break;
      sum.SumGroup(at.in, at.out);
      sum.EndStretch();
    }
    SumRest(sum, at.in, at.out, length % Sum::kGroup);
  }
  carry[0] = hn::GetLane(Sum::kFolds ? sum.base : sum.partial);
  carry[1] = hn::GetLane(sum.partial);
}

}  // namespace

void SumRows(const ScanKind& kind, const ScanTile& tile) {
  ScanTile rest = tile;
  // Several rows in a tile are whole scans, so they leave nothing to carry.
  if (tile.slabs > 1) rest.slabs = SumShortRows(kind, tile);
  if (rest.slabs == 0) return;
  if (!kind.reverse) {
    const size_t skipped_bytes = (tile.slabs - rest.slabs) * SizeOf(kind.accumulator);
    rest.in = static_cast<const uint8_t*>(tile.in) + skipped_bytes * tile.rows;
    rest.out = static_cast<uint8_t*>(tile.out) + skipped_bytes * tile.rows;
    if (tile.seed_each) rest.seed = static_cast<const uint8_t*>(tile.seed) + skipped_bytes;
  }
  WithKind(kind,
           [&]<class T, bool kReverse, bool kExclusive>() { SumLongRows<T, kReverse, kExclusive>(rest); });
}

}  // namespace scanpad
