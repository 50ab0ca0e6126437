// Sums and products: chooses the kernel for each tile.
#include "scan/kernels/scan.h"

#include <bit>

#include "scan/kernels/columns.h"

namespace scanpad {
namespace {

template <bool kKeepsLostBits>
struct Add : CombineTraits {
  static constexpr bool kCompensated = kKeepsLostBits;
  static constexpr bool kHasShortSlabs = !kCompensated;
  static constexpr size_t kMaxVectors = 4;

  explicit Add(uint64_t /*setting*/ = 0) {}
  template <class V>
  HWY_INLINE V operator()(V running, V element) const {
    return running + element;
  }
};

struct Multiply : CombineTraits {
  static constexpr bool kMultiplies = true;

  explicit Multiply(uint64_t /*setting*/ = 0) {}
  template <class V>
  HWY_INLINE V operator()(V running, V element) const {
    return running * element;
  }
};

// An inclusive scan is the exclusive one written a place earlier, as in ScanStrip.
template <class T, class Combine>
HWY_NOINLINE void ScanRowsInOrder(const ScanKind kind, const ScanTile& tile) {
  const ptrdiff_t step = kind.reverse ? -1 : 1;
  const T* const tile_in = static_cast<const T*>(tile.in);
  T* const tile_out = static_cast<T*>(tile.out);
  T running = 0;
  ForEachRow<T>(tile, [&](size_t first, size_t length, T start) {
    const size_t at = kind.reverse ? first + length - 1 : first;
    const T* in = tile_in + at;
    T* out = tile_out + at;
    running = start;
    const auto next = [&](ptrdiff_t out_step) {
      *out = std::exchange(running, Combine()(running, *in));
      in += step;
      out += out_step;
    };
    next(kind.exclusive ? step : 0);
    // V8 keeps a loop's running values in memory between iterations, so each does several elements.
    for (; length > 4; length -= 4) {
      HWY_UNROLL(4)
      for (size_t i = 0; i < 4; ++i) next(step);
    }
    for (; length > 1; --length) next(step);
    if (!kind.exclusive) *out = running;
  });
  *static_cast<T*>(tile.carry) = running;
}

template <class T, class Combine>
void ScanInOrder(const ScanKind& kind, const ScanTile& tile) {
  if (tile.width > 1 || tile.rows <= kMaxShortSlabRows<T, 1>)
    return ScanBands(kind, tile, ScanBand<T, Combine>);
  ScanRowsInOrder<T, Combine>(kind, tile);
}

void Sum(const ScanKind& kind, const ScanTile& tile) {
  const bool in_order = kind.sequential && Has(types::kFloats, kind.accumulator);
  if (tile.width == 1 && !in_order)
    return tile.cuts != nullptr ? SumSegments(kind, tile) : SumRows(kind, tile);
  WithAccumulator(kind.accumulator, [&]<class T>(T) {
    if constexpr (std::is_integral_v<T>) {
      ScanBands(kind, tile, ScanBand<T, Add<false>>);
    } else if (in_order || tile.done + tile.rows < kColumnStretch) {
      ScanInOrder<T, Add<false>>(kind, tile);
    } else {
      ScanBands(kind, tile, ScanBand<T, Add<true>>);
    }
  });
}

// Products are always taken in order: a regrouped product could underflow where the ordered one does not.
void Product(const ScanKind& kind, const ScanTile& tile) {
  WithAccumulator(kind.accumulator, [&]<class T>(T) { ScanInOrder<T, Multiply>(kind, tile); });
}

uint64_t Zero(DType /*type*/) { return 0; }

uint64_t One(DType type) {
  if (type == DType::kFloat64) return std::bit_cast<uint64_t>(1.0);
  return Has(types::kFloats, type) ? std::bit_cast<uint32_t>(1.0F) : 1;
}

template <class T>
void ReplaceNanWith(const T* in, T* out, size_t count, T replacement) {
  const auto replace = [&](auto d) HWY_ATTR {
    const auto elements = hn::LoadU(d, in);
    hn::StoreU(hn::IfThenElse(hn::Eq(elements, elements), elements, hn::Set(d, replacement)), d, out);
    in += hn::MaxLanes(d);
    out += hn::MaxLanes(d);
  };
  for (; count >= 4 * kLanes<T>; count -= 4 * kLanes<T>) {
    HWY_UNROLL(4)
    for (size_t i = 0; i < 4; ++i) replace(Tag<T>());
  }
  for (; count > 0; --count) replace(hn::CappedTag<T, 1>());
}

}  // namespace

const ScanOperation& SumOperation() {
  static constexpr ScanOperation kSum{.identity = Zero, .scan = Sum, .adds = true, .grows = true};
  return kSum;
}

const ScanOperation& ProductOperation() {
  static constexpr ScanOperation kProduct{.identity = One, .scan = Product, .adds = false, .grows = true};
  return kProduct;
}

void ReplaceNan(DType type, const void* in, void* out, size_t count, uint64_t replacement) {
  if (type == DType::kFloat64) {
    ReplaceNanWith(static_cast<const double*>(in), static_cast<double*>(out), count,
                   std::bit_cast<double>(replacement));
  } else {
    ReplaceNanWith(static_cast<const float*>(in), static_cast<float*>(out), count,
                   std::bit_cast<float>(static_cast<uint32_t>(replacement)));
  }
}

}  // namespace scanpad
