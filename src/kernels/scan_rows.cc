// Running sums along contiguous rows of one length.
#include <utility>

#include "kernels/scan_row_sum.h"

namespace scanpad {
namespace {

// Sums less than a group, grouped as the start of a whole one would be.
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

// A tile's rows in the order of the scan, and their seeds.
template <class T, bool kReverse>
struct Cursors {
  explicit Cursors(const ScanTile& tile)
      : in(static_cast<const T*>(tile.in) + (kReverse ? tile.slabs * tile.rows : 0)),
        out(static_cast<T*>(tile.out) + (kReverse ? tile.slabs * tile.rows : 0)),
        seed(static_cast<const T*>(tile.seed) + (kReverse && tile.seed_each ? tile.slabs : 0)),
        seed_step(tile.seed_each ? 1 : 0) {}

  T NextSeed() {
    if constexpr (kReverse) return *(seed -= seed_step);
    return *std::exchange(seed, seed + seed_step);
  }

  const T* in;
  T* out;
  const T* seed;
  size_t seed_step;
};

template <class T, bool kReverse, bool kExclusive>
HWY_NOINLINE void SumLongRows(const ScanTile& tile) {
  using Sum = RowSum<T, kReverse, kExclusive>;
  const size_t length = tile.rows;
  const bool goes_on = tile.done != 0;
  T* const carry = static_cast<T*>(tile.carry);
  Cursors<T, kReverse> at(tile);
  Sum sum;
  for (size_t row = tile.slabs; row > 0; --row) {
    sum.Start(goes_on ? carry[0] : at.NextSeed());
    if (Sum::kFolds && goes_on) sum.partial = hn::Set(Sum::d, carry[1]);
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

// Rows of exactly one vector.
template <class T, bool kReverse, bool kExclusive>
HWY_NOINLINE void SumVectorRows(const ScanTile& tile) {
  constexpr Tag<T> d;
  const RowSum<T, kReverse, kExclusive> sum;
  Cursors<T, false> at(tile);
  HWY_UNROLL(2)
  for (size_t row = tile.slabs; row > 0; --row, at.in += kLanes<T>, at.out += kLanes<T>) {
    const auto seed = hn::Set(d, at.NextSeed());
    const auto sums = hn::Add(seed, sum.Prefix(hn::LoadU(d, at.in)));
    hn::StoreU(kExclusive ? sum.MoveOn(seed, sums) : sums, d, at.out);
  }
}

// Rows too short for a vector, grouped as its first lanes would be.
template <class T, ptrdiff_t kLength, bool kExclusive>
HWY_NOINLINE void SumShortRows(const ScanTile& tile, bool reverse) {
  const ptrdiff_t step = reverse ? -1 : 1;
  Cursors<T, false> at(tile);
  const T* in = at.in + (reverse ? kLength - 1 : 0);
  T* out = at.out + (reverse ? kLength - 1 : 0);
  for (size_t row = tile.slabs; row > 0; --row, in += kLength, out += kLength) {
    const T seed = at.NextSeed();
    T prefix = *in;
    *out = kExclusive ? seed : seed + prefix;
    HWY_UNROLL(2)
    for (ptrdiff_t i = 1; i < kLength; ++i) {
      const T before = prefix;
      prefix += in[i * step];
      out[i * step] = seed + (kExclusive ? before : prefix);
    }
  }
}

}  // namespace

void SumRows(const ScanKind& kind, const ScanTile& tile) {
  WithKind(kind, [&]<class T, bool kReverse, bool kExclusive>() {
    // Several rows in a tile are whole scans, so they leave nothing to carry.
    if (tile.slabs > 1) {
      if (tile.rows == kLanes<T>) return SumVectorRows<T, kReverse, kExclusive>(tile);
      if (tile.rows == 2) return SumShortRows<T, 2, kExclusive>(tile, kReverse);
      if (tile.rows == 3) return SumShortRows<T, 3, kExclusive>(tile, kReverse);
    }
    SumLongRows<T, kReverse, kExclusive>(tile);
  });
}

}  // namespace scanpad
