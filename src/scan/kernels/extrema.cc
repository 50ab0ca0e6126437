// The loops only find maxima, of floats or signed integers. Other cases XOR each element with a mask,
// `flip`, when they load and store it. A minimum flips a float's sign bit or all bits of an integer, which
// reverses the order. An unsigned integer also has its top bit flipped, so that it compares as signed.
#include "scan/kernels/extrema.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "kernels/larger.h"
#include "scan/kernels/columns.h"

namespace scanpad {
namespace {

// ScanExtremeRows takes this many elements at a time.
constexpr size_t kGroup = 16;

// The type that an accumulator is compared as.
template <class T>
using Signed = std::conditional_t<std::is_integral_v<T>, std::make_signed<T>, std::type_identity<T>>::type;

template <bool kSkipNan>
constexpr OnNan kOnNan = kSkipNan ? OnNan::kSkip : OnNan::kSpread;

template <bool kSkipNan, class V>
HWY_INLINE V Larger(V earlier, V later) {
  return LargerLanes<kOnNan<kSkipNan>>(earlier, later);
}

// The lanes in which `element` leaves `running` as it is.
template <bool kSkipNan, class V>
HWY_INLINE auto ChangesNothing(V running, V element) {
  if constexpr (kSkipNan) return hn::Or(hn::Le(element, running), hn::Ne(element, element));
  return hn::Le(element, running);
}

template <class D>
HWY_INLINE hn::Vec<D> SplatBits(D d, uint64_t bits) {
  const hn::RebindToUnsigned<D> du;
  return hn::BitCast(d, hn::Set(du, static_cast<hn::TFromD<decltype(du)>>(bits)));
}

template <class T, OnNan kRule>
struct Extreme : CombineTraits {
  // Unrolling gains little where the comparison takes several instructions.
  static constexpr bool kUnrolls = kRule == OnNan::kKeepEarlier && !std::is_same_v<T, int64_t>;
  static constexpr bool kHasShortSlabs = kUnrolls && sizeof(T) == 4;

  explicit Extreme(uint64_t setting) : flip(setting) {}
  template <class V>
  HWY_INLINE V operator()(V running, V element) const {
    return LargerLanes<kRule>(running, element);
  }
  template <class V>
  [[nodiscard]] HWY_INLINE V Flip(V values) const {
    return hn::Xor(values, SplatBits(hn::DFromV<V>(), flip));
  }

  uint64_t flip;
};

template <class T>
HWY_NOINLINE bool HasNan(const T* elements, size_t count) {
  constexpr Tag<T> d;
  constexpr size_t kVectors = 8;
  for (; count >= kVectors * kLanes<T>; count -= kVectors * kLanes<T>, elements += kVectors * kLanes<T>) {
    auto found = hn::IsNaN(hn::LoadU(d, elements));
    HWY_UNROLL(8)
    for (size_t i = 1; i < kVectors; ++i)
      found = hn::Or(found, hn::IsNaN(hn::LoadU(d, elements + i * kLanes<T>)));
    if (!hn::AllFalse(d, found)) return true;
  }
  return std::any_of(elements, elements + count, [](T element) { return std::isnan(element); });
}

// Each row of a narrow strip waits for the one before, and a test for NaN would triple that wait. So a band
// is first searched for the NaNs that need the test: an element that spreads, or a start value that is
// skipped.
template <class T, bool kSkipNan>
void ScanExtremeBand(const Band& band) {
  if constexpr (std::is_floating_point_v<T>) {
    const ptrdiff_t lowest_row =
        std::min<ptrdiff_t>(band.row_step, 0) * static_cast<ptrdiff_t>(band.rows - 1);
    const size_t starts = band.start_column_step == 0 ? 1 : band.slabs * band.width;
    if (kSkipNan
            ? HasNan(static_cast<const T*>(band.start), starts)
            : band.width * sizeof(T) >= kMinWideRowBytes ||
                  HasNan(static_cast<const T*>(band.in) + lowest_row, band.slabs * band.rows * band.width))
      return ScanBand<T, Extreme<T, kOnNan<kSkipNan>>>(band);
  }
  ScanBand<T, Extreme<T, OnNan::kKeepEarlier>>(band);
}

// Each lane becomes the largest of itself and the earlier ones.
template <class T, bool kReverse, bool kSkipNan, class V>
HWY_INLINE V LargestSoFar(V v) {
  const Tag<T> d;
  if constexpr (sizeof(T) == 8) {
    return Larger<kSkipNan>(ScanOrder<T, kReverse>::EndOfEarlierHalf(v), v);
  } else {
    v = Larger<kSkipNan>(kReverse ? hn::DupOdd(v) : hn::DupEven(v), v);
    return Larger<kSkipNan>(hn::BitCast(d, kReverse ? hn::Per4LaneBlockShuffle<3, 2, 2, 2>(v)
                                                    : hn::Per4LaneBlockShuffle<1, 1, 1, 0>(v)),
                            v);
  }
}

template <class T, bool kReverse, bool kExclusive, bool kSkipNan>
HWY_NOINLINE void ScanExtremeRows(const ScanTile& tile, uint64_t flip) {
  using Order = ScanOrder<T, kReverse>;
  constexpr Tag<T> d;
  constexpr size_t kVectors = kGroup / kLanes<T>;
  const auto bits = SplatBits(d, flip);
  const T* const tile_in = static_cast<const T*>(tile.in);
  T* const tile_out = static_cast<T*>(tile.out);
  auto running = bits;
  ForEachRow<T>(tile, [&](size_t first, size_t length, T start) HWY_ATTR {
    const T* in = tile_in + first + (kReverse ? length : 0);
    T* out = tile_out + first + (kReverse ? length : 0);
    running = hn::Xor(hn::Set(d, start), bits);
    for (; length >= kGroup; length -= kGroup) {
      const T* const from = Order::Ahead(in, kGroup);
      T* const to = Order::Ahead(out, kGroup);
      in = kReverse ? from : from + kGroup;
      out = kReverse ? to : to + kGroup;
      const auto load = [&](size_t at) HWY_ATTR { return hn::Xor(hn::LoadU(d, from + at), bits); };

      // In most data few groups raise the maximum, and the others need no scan.
      auto unchanged = ChangesNothing<kSkipNan>(running, load(0));
      HWY_UNROLL(8)
      for (size_t i = 1; i < kVectors; ++i)
        unchanged = hn::And(unchanged, ChangesNothing<kSkipNan>(running, load(i * kLanes<T>)));
      if (hn::AllTrue(d, unchanged)) {
        HWY_UNROLL(8)
        for (size_t i = 0; i < kVectors; ++i) hn::StoreU(hn::Xor(running, bits), d, to + i * kLanes<T>);
        continue;
      }
      HWY_UNROLL(4)
      for (size_t i = 0; i < kVectors; ++i) {
        const size_t at = (kReverse ? kVectors - 1 - i : i) * kLanes<T>;
        const auto results = Larger<kSkipNan>(running, LargestSoFar<T, kReverse, kSkipNan>(load(at)));
        hn::StoreU(hn::Xor(kExclusive ? Order::MoveOn(running, results) : results, bits), d, to + at);
        running = Order::Last(results);
      }
    }
    for (; length > 0; --length, in += Order::kStep, out += Order::kStep) {
      const auto before = running;
      running = Larger<kSkipNan>(running, hn::Xor(hn::Set(d, *Order::Ahead(in, 1)), bits));
      *Order::Ahead(out, 1) = hn::GetLane(hn::Xor(kExclusive ? before : running, bits));
    }
  });
  *static_cast<T*>(tile.carry) = hn::GetLane(hn::Xor(running, bits));
}

uint64_t TopBit(DType type) { return uint64_t{1} << (BitsOf(type) - 1); }

HWY_NOINLINE void ScanFlipped(const ScanKind& kind, const ScanTile& tile, uint64_t flip) {
  if (Has(types::kInts & ~types::kSignedInts, kind.accumulator)) flip ^= TopBit(kind.accumulator);
  WithKind(kind, [&]<class T, bool kReverse, bool kExclusive>() {
    const auto scan = [&]<bool kSkipNan>() {
      // Short rows are faster as columns of width 1, where those have ScanShortSlabs.
      if (tile.width > 1 || (sizeof(T) == 4 && !kSkipNan && tile.rows < kGroup))
        return ScanBands(kind, tile, ScanExtremeBand<Signed<T>, kSkipNan>, flip);
      ScanExtremeRows<Signed<T>, kReverse, kExclusive, kSkipNan>(tile, flip);
    };
    if (kind.skip_nan) return scan.template operator()<std::is_floating_point_v<T>>();
    scan.template operator()<false>();
  });
}

// The `flip` mask that turns a maximum into a minimum.
uint64_t Opposite(DType accumulator) {
  return Has(types::kFloats, accumulator) ? TopBit(accumulator) : ~uint64_t{0};
}

uint64_t Lowest(DType type) {
  if (type == DType::kFloat64) return std::bit_cast<uint64_t>(-std::numeric_limits<double>::infinity());
  if (Has(types::kFloats, type)) return std::bit_cast<uint32_t>(-std::numeric_limits<float>::infinity());
  return Has(types::kSignedInts, type) ? 0 - TopBit(type) : 0;
}

uint64_t Highest(DType type) {
  if (Has(types::kFloats, type))
    return Lowest(type) ^ TopBit(type == DType::kFloat64 ? type : DType::kFloat32);
  if (type == DType::kBool) return 1;
  return (Has(types::kSignedInts, type) ? TopBit(type) : 2 * TopBit(type)) - 1;
}

void Max(const ScanKind& kind, const ScanTile& tile) { ScanFlipped(kind, tile, 0); }
void Min(const ScanKind& kind, const ScanTile& tile) { ScanFlipped(kind, tile, Opposite(kind.accumulator)); }

}  // namespace

const ScanOperation& MaxOperation() {
  static constexpr ScanOperation kMax{
      .identity = Lowest, .scan = Max, .adds = false, .grows = false, .skips_nan = true};
  return kMax;
}

const ScanOperation& MinOperation() {
  static constexpr ScanOperation kMin{
      .identity = Highest, .scan = Min, .adds = false, .grows = false, .skips_nan = true};
  return kMin;
}

}  // namespace scanpad
