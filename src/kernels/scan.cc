#include "kernels/scan.h"

#include "kernels/scan_parts.h"

namespace scanpad {

void Scan(const ScanKind& kind, const ScanTile& tile) {
  const bool is_float =
      kind.accumulator == Accumulator::kFloat32 || kind.accumulator == Accumulator::kFloat64;
  // A regrouped product could underflow where the ordered one does not.
  const bool in_order = kind.product || (kind.sequential && is_float);
  if (tile.width == 1 && !in_order) {
    SumContiguous(kind, tile);
  } else {
    ScanColumns(kind, tile);
  }
}

}  // namespace scanpad
