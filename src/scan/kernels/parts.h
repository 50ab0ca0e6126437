// What the scan kernels share.
#pragma once

#include <type_traits>

#include "core/unreachable.h"
#include "kernels/simd.h"
#include "scan/kernels/scan.h"

namespace scanpad {

// Sums a tile of width 1 inside vector registers, which regroups float additions.
void SumRows(const ScanKind& kind, const ScanTile& tile);
// The part of SumRows for several short rows. Returns how many rows it has left undone: the last ones, or in
// reverse the first.
size_t SumShortRows(const ScanKind& kind, const ScanTile& tile);
// SumRows for a tile with cuts.
void SumSegments(const ScanKind& kind, const ScanTile& tile);

// Calls `use` with a value of the accumulator's type. Unsigned arithmetic wraps as ONNX's signed types do.
template <class Use>
HWY_INLINE void WithAccumulator(DType accumulator, const Use& use) {
  using enum DType;
  static_assert(types::kWide == SetOf(kFloat32, kFloat64, kInt32, kUint32, kInt64, kUint64));
  switch (accumulator) {
    case kFloat32: return use(float{});
    case kFloat64: return use(double{});
    case kInt32:
    case kUint32: return use(uint32_t{});
    case kInt64:
    case kUint64: return use(uint64_t{});
    default: Unreachable();
  }
}

// Calls `use` with the accumulator's type, `reverse` and `exclusive` as template arguments.
template <class Use>
HWY_INLINE void WithKind(const ScanKind& kind, const Use& use) {
  WithAccumulator(kind.accumulator, [&]<class T>(T) {
    if (kind.reverse) {
      return kind.exclusive ? use.template operator()<T, true, true>()
                            : use.template operator()<T, true, false>();
    }
    return kind.exclusive ? use.template operator()<T, false, true>()
                          : use.template operator()<T, false, false>();
  });
}

// Calls `scan(first, length, start)` for each slab of a tile of width 1. `start` is its seed or the carry.
template <class T, class Scan>
HWY_INLINE void ForEachRow(const ScanTile& tile, const Scan& scan) {
  const T* start = static_cast<const T*>(tile.done == 0 ? tile.seed : tile.carry);
  const size_t start_step = tile.seed_each ? 1 : 0;
  const uint32_t* const cuts = tile.cuts;
  const size_t rows = tile.rows;
  for (size_t slab = 0, slabs = tile.slabs, first = 0; slab < slabs; ++slab, start += start_step) {
    const size_t length = cuts != nullptr ? cuts[slab + 1] - first : rows;
    scan(first, length, *start);
    first += length;
  }
}

// Moves a float sum's `partial` into its `base`, and leaves in `partial` exactly what that addition
// rounded away (Knuth's two-sum). base + partial is the same before and after, to the bit.
template <class V>
HWY_INLINE void FoldPartial(V& base, V& partial) {
  const V sum = hn::Add(base, partial);
  const V taken = hn::Sub(sum, base);
  const V lost = hn::Add(hn::Sub(base, hn::Sub(sum, taken)), hn::Sub(partial, taken));
  base = sum;
  // An infinite sum gives NaN here, and must stay infinite.
  partial = hn::IfThenElseZero(hn::Eq(lost, lost), lost);
}

// The lanes of a vector in the order in which a scan meets them.
template <class T, bool kReverse>
struct ScanOrder {
  using V = hn::Vec<Tag<T>>;
  static constexpr ptrdiff_t kStep = kReverse ? -1 : 1;

  // The lowest address of the next `count` elements. A forward cursor points at the next element, and a
  // reverse cursor just past it, as a reverse iterator does.
  template <class Element>
  static HWY_INLINE Element* Ahead(Element* cursor, size_t count) {
    return kReverse ? cursor - count : cursor;
  }

  static HWY_INLINE V Last(V v) { return hn::Broadcast<kReverse ? 0 : kLanes<T> - 1>(v); }

  static HWY_INLINE V EndOfEarlierHalf(V v) {
    return hn::Broadcast<kReverse ? kLanes<T> / 2 : kLanes<T> / 2 - 1>(v);
  }

  // Shifts `results` by one lane, for an exclusive scan. Forwards, [a, b, c, d] and [e, f, g, h] give
  // [d, e, f, g].
  static HWY_INLINE V MoveOn(V previous, V results) {
    if constexpr (kReverse) {
      return hn::CombineShiftRightBytes<sizeof(T)>(Tag<T>(), previous, results);
    } else {
      return hn::CombineShiftRightBytes<kVectorBytes - sizeof(T)>(Tag<T>(), results, previous);
    }
  }
};

}  // namespace scanpad
