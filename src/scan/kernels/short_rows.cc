// Running sums along many short contiguous rows of one length.
//
// These kernels skip the loops and the state that a long row needs. They group the additions exactly as
// RowSum does, so a row has the same bits alone and in a batch.
#include "scan/kernels/row_sum.h"

namespace scanpad {
namespace {

// The value that a row's sums are added to. It is `seed`, but +0 for a seed of -0, to match RowSum, which
// also adds a `partial` of +0.
template <class T>
HWY_INLINE T BaseOf(T seed) {
  return seed + T{0};
}

// Rows of 2 or 3 elements, one element at a time.
template <class T, ptrdiff_t kLength, bool kExclusive>
HWY_NOINLINE void SumScalarRows(const ScanTile& tile, bool reverse) {
  const ptrdiff_t step = reverse ? -1 : 1;
  RowCursors<T, false> at(tile);
  const T* in = at.in + (reverse ? kLength - 1 : 0);
  T* out = at.out + (reverse ? kLength - 1 : 0);
  for (size_t row = tile.slabs; row > 0; --row, in += kLength, out += kLength) {
    const T seed = at.NextSeed();
    const T base = BaseOf(seed);
    T prefix = *in;
    *out = kExclusive ? seed : base + prefix;
    HWY_UNROLL(2)
    for (ptrdiff_t i = 1; i < kLength; ++i) {
      const T before = prefix;
      prefix += in[i * step];
      out[i * step] = base + (kExclusive ? before : prefix);
    }
  }
}

// Rows of exactly one vector.
template <class T, bool kReverse, bool kExclusive>
HWY_NOINLINE void SumOneVectorRows(const ScanTile& tile) {
  constexpr Tag<T> d;
  const RowSum<T, kReverse, kExclusive> sum;
  RowCursors<T, false> at(tile);
  HWY_UNROLL(2)
  for (size_t row = tile.slabs; row > 0; --row, at.in += kLanes<T>, at.out += kLanes<T>) {
    const T seed = at.NextSeed();
    const auto sums = hn::Add(hn::Set(d, BaseOf(seed)), sum.Prefix(hn::LoadU(d, at.in)));
    hn::StoreU(kExclusive ? sum.MoveOn(hn::Set(d, seed), sums) : sums, d, at.out);
  }
}

// Rows of more than a vector and at most a stretch, which share one seed.
//
// Each row is summed in whole vectors, so its last vector may run into the next row. No output depends on a
// later element, and the next row overwrites the extra outputs. The tile's last row has nothing to run into,
// and is left undone.
template <class T, bool kReverse, bool kExclusive>
HWY_NOINLINE void SumFewVectorRows(const ScanTile& tile) {
  using Sum = RowSum<T, kReverse, kExclusive>;
  constexpr Tag<T> d;
  constexpr size_t kMaxVectors = Sum::kStretch / kLanes<T>;
  const size_t length = tile.rows;
  const size_t last_vector = (length - 1) / kLanes<T>;
  const ptrdiff_t row_step = Sum::kStep * static_cast<ptrdiff_t>(length);
  const Sum sum;
  RowCursors<T, kReverse> at(tile);
  const auto seed = hn::Set(d, *at.seed);
  const auto base = hn::Set(d, BaseOf(*at.seed));
  const T* in = Sum::Ahead(at.in, kLanes<T>);
  T* out = Sum::Ahead(at.out, kLanes<T>);
  // In place, a row's extra outputs overwrite the next row's first vector, so that is loaded a row early.
  auto next_first = hn::LoadU(d, in);
  for (size_t row = tile.slabs - 1; row > 0; --row, in += row_step, out += row_step) {
    const auto first = std::exchange(next_first, hn::LoadU(d, in + row_step));
    auto sums = seed;
    auto local = hn::Zero(d);
    auto partial = hn::Zero(d);
    // Unrolled, this is a line of branches that go the same way for every row.
    HWY_UNROLL(8)
    for (size_t v = 0; v < kMaxVectors; ++v) {
      const ptrdiff_t offset = Sum::kStep * static_cast<ptrdiff_t>(v * kLanes<T>);
      auto prefix = v == 0 ? first : hn::LoadU(d, in + offset);
      // A vector with only one element of the row is its own prefix sum.
      if (v == 0 || length != v * kLanes<T> + 1) prefix = sum.Prefix(prefix);
      if (v == kGroupVectors) partial = Sum::Last(local);
      local = v % kGroupVectors == 0 ? prefix : hn::Add(Sum::Last(local), prefix);
      const auto previous = sums;
      sums = hn::Add(base, v < kGroupVectors ? local : hn::Add(partial, local));
      hn::StoreU(kExclusive ? Sum::MoveOn(previous, sums) : sums, d, out + offset);
      if (v > 0 && v == last_vector) break;
    }
  }
  // In place, this restores the last row's first vector, which the row before may have overwritten.
  hn::StoreU(next_first, d, out);
}

}  // namespace

size_t SumShortRows(const ScanKind& kind, const ScanTile& tile) {
  size_t left = 0;
  WithKind(kind, [&]<class T, bool kReverse, bool kExclusive>() {
    if (tile.rows == kLanes<T>) return SumOneVectorRows<T, kReverse, kExclusive>(tile);
    if (tile.rows == 2) return SumScalarRows<T, 2, kExclusive>(tile, kReverse);
    if (tile.rows == 3) return SumScalarRows<T, 3, kExclusive>(tile, kReverse);
    const bool fits =
        !tile.seed_each && tile.rows > kLanes<T> && tile.rows <= RowSum<T, kReverse, kExclusive>::kStretch;
    if (fits) SumFewVectorRows<T, kReverse, kExclusive>(tile);
    left = fits ? 1 : tile.slabs;
  });
  return left;
}

}  // namespace scanpad
