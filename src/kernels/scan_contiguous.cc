// Running sums along contiguous rows.
//
// An output is base + (partial + prefix): `prefix` sums within one vector, `partial` sums the
// earlier vectors of the stretch, and `base` is the last output of the stretch before. Each of the three
// is carried on as it was last used, so non-negative input never steps down and a zero moves nothing.
// Vectors and stretches are counted from the scan's start, whatever the address.
#include <algorithm>
#include <type_traits>

#include "kernels/scan_parts.h"
#include "kernels/simd.h"

namespace scanpad {
namespace {

template <class T, bool kReverse>
struct Lanewise {
  using V = hn::Vec<Tag<T>>;
  static constexpr Tag<T> d{};
  static constexpr int kLast = kReverse ? 0 : kLanes<T> - 1;

  // [a, b, c, d] becomes [a, a+b, (a+b)+c, (a+b)+(c+d)]. V8 compiles a shuffle with zeros badly, so
  // this uses a shift of 64-bit lanes and a masked broadcast.
  static HWY_INLINE V Prefix(V v, V later_half) {
    if constexpr (sizeof(T) == 4) {
      const auto pairs = hn::BitCast(Tag<uint64_t>(), v);
      v = hn::Add(v, hn::BitCast(d, kReverse ? hn::ShiftRight<32>(pairs) : hn::ShiftLeft<32>(pairs)));
    }
    constexpr int kEndOfEarlierHalf = kReverse ? kLanes<T> / 2 : kLanes<T> / 2 - 1;
    return hn::Add(v, hn::And(hn::Broadcast<kEndOfEarlierHalf>(v), later_half));
  }

  static HWY_INLINE V LaterHalf() {
    const V low = hn::VecFromMask(d, hn::FirstN(d, kLanes<T> / 2));
    return kReverse ? low : hn::Not(low);
  }

  static HWY_INLINE V Last(V v) { return hn::Broadcast<kLast>(v); }

  // `sums` moved one place on, behind the last of `previous`.
  static HWY_INLINE V MoveOn(V previous, V sums) {
    if constexpr (kReverse) {
      return hn::CombineShiftRightBytes<sizeof(T)>(d, previous, sums);
    } else {
      return hn::CombineShiftRightBytes<kVectorBytes - sizeof(T)>(d, sums, previous);
    }
  }
};

template <class T, bool kReverse, bool kExclusive>
HWY_NOINLINE void SumRows(const ScanTile& tile) {
  using Lanes = Lanewise<T, kReverse>;
  using V = Lanes::V;
  constexpr Tag<T> d;
  constexpr bool kStretched = std::is_floating_point_v<T>;
  constexpr ptrdiff_t kStep = kReverse ? -1 : 1;
  constexpr ptrdiff_t kVectorStep = kStep * static_cast<ptrdiff_t>(kLanes<T>);
  // In reverse the cursors stand behind what they read next.
  constexpr ptrdiff_t kElementAt = kReverse ? -1 : 0;

  const size_t length = tile.rows;
  const size_t tail = length % kLanes<T>;
  const size_t start = kReverse ? tile.slabs * length : 0;
  const T* in = static_cast<const T*>(tile.in) + start;
  T* out = static_cast<T*>(tile.out) + start;
  const V seed = hn::Set(d, *static_cast<const T*>(tile.seed != nullptr ? tile.seed : tile.carry));
  const V later_half = Opaque(Lanes::LaterHalf());

  V sums = seed;
  for (size_t row = tile.slabs; row > 0; --row) {
    V base = seed;
    V partial = kStretched ? hn::Zero(d) : seed;
    sums = seed;
    const auto next_vectors = [&]<ptrdiff_t kCount>() HWY_ATTR {
      if constexpr (kReverse) {
        in += kCount * kVectorStep;
        out += kCount * kVectorStep;
      }
      HWY_UNROLL(8)
      for (ptrdiff_t i = 0; i < kCount; ++i) {
        const size_t at = (kReverse ? kCount - 1 - i : i) * kLanes<T>;
        const V prefix = Lanes::Prefix(hn::LoadU(d, in + at), later_half);
        const V previous = sums;
        sums = hn::Add(partial, prefix);
        if constexpr (kStretched) sums = hn::Add(base, sums);
        partial = hn::Add(partial, Lanes::Last(prefix));
        hn::StoreU(kExclusive ? Lanes::MoveOn(previous, sums) : sums, d, out + at);
      }
      if constexpr (!kReverse) {
        in += kCount * kVectorStep;
        out += kCount * kVectorStep;
      }
    };

    // V8 keeps a loop's running values in memory between iterations, so each does several vectors.
    constexpr ptrdiff_t kGroup = 8;
    constexpr size_t kStretchGroups = kStretch / kLanes<T> / kGroup;
    for (size_t groups = length / kLanes<T> / kGroup; groups > 0;) {
      const size_t count = std::min(groups, kStretchGroups);
      for (size_t i = 0; i < count; ++i) next_vectors.template operator()<kGroup>();
      groups -= count;
      if (kStretched && count == kStretchGroups) {
        base = Lanes::Last(sums);
        partial = hn::Zero(d);
      }
    }
    for (size_t i = length / kLanes<T> % kGroup; i > 0; --i) next_vectors.template operator()<1>();

    // Up to three elements, grouped as the first lanes of a vector would be.
    if (tail == 0) continue;
    T prefix = 0;
    T sum = hn::GetLane(Lanes::Last(sums));
    for (size_t i = 0; i < tail; ++i, in += kStep, out += kStep) {
      const T previous = sum;
      prefix += in[kElementAt];
      sum = hn::GetLane(partial) + prefix;
      if constexpr (kStretched) sum = hn::GetLane(base) + sum;
      out[kElementAt] = kExclusive ? previous : sum;
    }
    sums = hn::Set(d, sum);
  }
  *static_cast<T*>(tile.carry) = hn::GetLane(Lanes::Last(sums));
}

// Rows of exactly one vector.
template <class T, bool kReverse, bool kExclusive>
HWY_NOINLINE void SumVectorRows(const ScanTile& tile) {
  using Lanes = Lanewise<T, kReverse>;
  constexpr Tag<T> d;
  const auto seed = hn::Set(d, *static_cast<const T*>(tile.seed));
  const auto later_half = Opaque(Lanes::LaterHalf());
  const T* in = static_cast<const T*>(tile.in);
  T* out = static_cast<T*>(tile.out);
  HWY_UNROLL(2)
  for (size_t row = tile.slabs; row > 0; --row, in += kLanes<T>, out += kLanes<T>) {
    const auto sums = hn::Add(seed, Lanes::Prefix(hn::LoadU(d, in), later_half));
    hn::StoreU(kExclusive ? Lanes::MoveOn(seed, sums) : sums, d, out);
  }
}

// Rows too short for a vector, grouped as its first lanes would be.
template <class T, ptrdiff_t kLength, bool kExclusive>
HWY_NOINLINE void SumShortRows(const ScanTile& tile, bool reverse) {
  const T seed = *static_cast<const T*>(tile.seed);
  const ptrdiff_t step = reverse ? -1 : 1;
  const T* in = static_cast<const T*>(tile.in) + (reverse ? kLength - 1 : 0);
  T* out = static_cast<T*>(tile.out) + (reverse ? kLength - 1 : 0);
  for (size_t row = tile.slabs; row > 0; --row, in += kLength, out += kLength) {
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

template <class T, bool kReverse, bool kExclusive>
void Sum(const ScanTile& tile) {
  // Several rows in a tile are whole scans, so they leave nothing to carry.
  if (tile.slabs > 1 && tile.seed != nullptr) {
    if (tile.rows == kLanes<T>) return SumVectorRows<T, kReverse, kExclusive>(tile);
    if (tile.rows == 2) return SumShortRows<T, 2, kExclusive>(tile, kReverse);
    if (tile.rows == 3) return SumShortRows<T, 3, kExclusive>(tile, kReverse);
  }
  SumRows<T, kReverse, kExclusive>(tile);
}

}  // namespace

void SumContiguous(const ScanKind& kind, const ScanTile& tile) {
  WithAccumulator(kind.accumulator, [&]<class T>(T) {
    if (kind.reverse) return kind.exclusive ? Sum<T, true, true>(tile) : Sum<T, true, false>(tile);
    return kind.exclusive ? Sum<T, false, true>(tile) : Sum<T, false, false>(tile);
  });
}

}  // namespace scanpad
