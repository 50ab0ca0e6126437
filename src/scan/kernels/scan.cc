// Sums: chooses the kernel for each tile.
#include "scan/kernels/scan.h"

#include <bit>

#include "scan/kernels/columns.h"
#include "scan/kernels/in_order.h"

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

uint64_t Zero(DType /*type*/) { return 0; }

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
