// The order in which a contiguous row is summed.
//
// The row is cut into groups of four vectors, and stretches of two groups, counted from the scan's start
// whatever the address. An output is base + (partial + local). `local` is the running sum within the group,
// `partial` adds the stretch's earlier group, and `base` is the sum of all earlier stretches. The next group
// starts from exactly the value of the last output, so non-negative input never steps down and a zero does
// not move the sum.
//
// FoldPartial adds a stretch to `base` and keeps the rounding error in `partial`, so the error does not grow
// with the row: an element meets at most 2 roundings in its vector, 3 in its group, 2 in its stretch and 1 in
// the output. For float32 that is 8 x 2^-24, or 4.8e-7.
#pragma once

#include <array>
#include <utility>

#include "scan/kernels/parts.h"

namespace scanpad {

inline constexpr size_t kGroupVectors = 4;

template <class T, bool kReverse, bool kExclusive>
struct RowSum : ScanOrder<T, kReverse> {
  using Order = ScanOrder<T, kReverse>;
  using V = Order::V;
  static constexpr Tag<T> d{};
  // Integers lose nothing, and need no `base`.
  static constexpr bool kFolds = std::is_floating_point_v<T>;
  static constexpr size_t kGroup = kGroupVectors * kLanes<T>;
  static constexpr size_t kStretch = 2 * kGroup;
  static_assert(kRowCut % kStretch == 0);

  HWY_INLINE void Start(T seed) {
    sums = base = hn::Set(d, seed);
    partial = kFolds ? hn::Zero(d) : base;
  }

  // [a, b, c, d] becomes [a, a+b, (a+b)+c, (a+b)+(c+d)]. V8 compiles a shuffle with zeros badly, so
  // this uses a shift of 64-bit lanes and a masked broadcast.
  [[nodiscard]] HWY_INLINE V Prefix(V v) const {
    if constexpr (sizeof(T) == 4) {
      const auto pairs = hn::BitCast(Tag<uint64_t>(), v);
      v = hn::Add(v, hn::BitCast(d, kReverse ? hn::ShiftRight<32>(pairs) : hn::ShiftLeft<32>(pairs)));
    }
    return hn::Add(v, hn::And(Order::EndOfEarlierHalf(v), later_half));
  }

  HWY_INLINE void Store(V local, T* out) {
    const V previous = sums;
    sums = hn::Add(partial, local);
    if constexpr (kFolds) sums = hn::Add(base, sums);
    hn::StoreU(kExclusive ? Order::MoveOn(previous, sums) : sums, d, out);
  }

  // Sums a group, and moves the cursors past it.
  HWY_INLINE void SumGroup(const T*& in, T*& out) {
    // A wasm load or store can only add a positive constant to its address, so these point at the group's
    // lowest element even in reverse.
    const T* const from = Order::Ahead(in, kGroup);
    T* const to = Order::Ahead(out, kGroup);
    const auto at = [](size_t i) { return (kReverse ? kGroupVectors - 1 - i : i) * kLanes<T>; };
    // With all its loads before its stores, a group is summed 7% more quickly in V8.
    std::array<V, kGroupVectors> local;
    HWY_UNROLL(4)
    for (size_t i = 0; i < kGroupVectors; ++i) local[i] = Prefix(hn::LoadU(d, from + at(i)));
    HWY_UNROLL(4)
    for (size_t i = 1; i < kGroupVectors; ++i) local[i] = hn::Add(Order::Last(local[i - 1]), local[i]);
    HWY_UNROLL(4)
    for (size_t i = 0; i < kGroupVectors; ++i) Store(local[i], to + at(i));
    partial = hn::Add(partial, Order::Last(local.back()));
    in = kReverse ? from : from + kGroup;
    out = kReverse ? to : to + kGroup;
  }

  HWY_INLINE void EndStretch() {
    if constexpr (kFolds) FoldPartial(base, partial);
  }

  V later_half = Opaque(
      hn::VecFromMask(d, kReverse ? hn::FirstN(d, kLanes<T> / 2) : hn::Not(hn::FirstN(d, kLanes<T> / 2))));
  V base = hn::Zero(d);
  V partial = hn::Zero(d);
  // The latest vector of inclusive results. An exclusive scan shifts its last lane into the next output.
  V sums = hn::Zero(d);
};

// A tile's rows in the order of the scan, and their seeds.
template <class T, bool kReverse>
struct RowCursors {
  explicit RowCursors(const ScanTile& tile)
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

}  // namespace scanpad
