#include "kernels/scan.h"

#include <bit>

#include "kernels/scan_parts.h"

namespace scanpad {
namespace {

uint64_t Zero(DType /*type*/) { return 0; }

uint64_t One(DType type) {
  if (type == DType::kFloat64) return std::bit_cast<uint64_t>(1.0);
  return Has(types::kFloats, type) ? std::bit_cast<uint32_t>(1.0F) : 1;
}

void Sum(const ScanKind& kind, const ScanTile& tile) {
  const bool in_order = kind.sequential && Has(types::kFloats, kind.accumulator);
  if (tile.width == 1 && !in_order) return SumContiguous(kind, tile);
  ScanColumns(kind, tile, false);
}

// A regrouped product could underflow where the ordered one does not.
void Multiply(const ScanKind& kind, const ScanTile& tile) { ScanColumns(kind, tile, true); }

}  // namespace

const ScanOperation& SumOperation() {
  static constexpr ScanOperation kSum{Zero, Sum, true};
  return kSum;
}

const ScanOperation& ProductOperation() {
  static constexpr ScanOperation kProduct{One, Multiply, false};
  return kProduct;
}

}  // namespace scanpad
