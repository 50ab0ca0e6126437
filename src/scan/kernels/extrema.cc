// The loops only find maxima, of floats or signed integers. Other cases XOR each element with a mask,
// `flip`, when they load and store it. A minimum flips a float's sign bit or all bits of an integer, which
// reverses the order. An unsigned integer also has its top bit flipped, so that it compares as signed.
#include "scan/kernels/extrema.h"

#include <bit>
#include <limits>

#include "scan/kernels/columns.h"

namespace scanpad {
namespace {

// The type that an accumulator is compared as.
template <class T>
using Signed = std::conditional_t<std::is_integral_v<T>, std::make_signed<T>, std::type_identity<T>>::type;

template <bool kSkipNan, class V>
HWY_INLINE V Larger(V earlier, V later) {
  if constexpr (std::is_integral_v<hn::TFromV<V>>) {
    return hn::Max(later, earlier);
  } else {
    // `larger` is `earlier` if either is NaN. On wasm and x86, Max is exactly that selection.
    constexpr bool kMaxSelects = (HWY_ARCH_WASM || HWY_ARCH_X86) && HWY_TARGET != HWY_EMU128;
    const V larger =
        kMaxSelects ? hn::Max(later, earlier) : hn::IfThenElse(hn::Gt(later, earlier), later, earlier);
    const V tested = kSkipNan ? earlier : later;
    return hn::IfThenElse(hn::Eq(tested, tested), larger, later);
  }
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

template <bool kSkipNan>
struct Extreme {
  static constexpr bool kCompensated = false;
  static constexpr bool kSums = false;

  template <class V>
  HWY_INLINE V operator()(V running, V element) const {
    const V bits = SplatBits(hn::DFromV<V>(), flip);
    return hn::Xor(Larger<kSkipNan>(hn::Xor(running, bits), hn::Xor(element, bits)), bits);
  }

  uint64_t flip;
};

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
  constexpr size_t kVectors = 16 / kLanes<T>;
  constexpr size_t kGroup = kVectors * kLanes<T>;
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
      if (tile.width > 1) return ScanBands(kind, tile, ScanBand<Signed<T>, Extreme<kSkipNan>>, flip);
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
