#include "scan/kernels/product.h"

#include <bit>

#include "scan/kernels/in_order.h"

namespace scanpad {
namespace {

struct Multiply : CombineTraits {
  static constexpr bool kMultiplies = true;

  explicit Multiply(uint64_t /*setting*/ = 0) {}
  template <class V>
  HWY_INLINE V operator()(V running, V element) const {
    return running * element;
  }
};

// Products are always taken in order: a regrouped product could underflow where the ordered one does not.
void Product(const ScanKind& kind, const ScanTile& tile) {
  WithAccumulator(kind.accumulator, [&]<class T>(T) { ScanInOrder<T, Multiply>(kind, tile); });
}

uint64_t One(DType type) {
  if (type == DType::kFloat64) return std::bit_cast<uint64_t>(1.0);
  return Has(types::kFloats, type) ? std::bit_cast<uint32_t>(1.0F) : 1;
}

}  // namespace

const ScanOperation& ProductOperation() {
  static constexpr ScanOperation kProduct{.identity = One, .scan = Product, .adds = false, .grows = true};
  return kProduct;
}

}  // namespace scanpad
