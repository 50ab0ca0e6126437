// The two loops that Scan chooses between.
#pragma once

#include "kernels/scan.h"

namespace scanpad {

// Sums a tile of width 1 inside vector registers, which regroups float additions.
void SumContiguous(const ScanKind& kind, const ScanTile& tile);

// Scans a tile of any width in order, with one column in each lane.
void ScanColumns(const ScanKind& kind, const ScanTile& tile, bool product);

// Calls `use` with a value of the accumulator's type. Unsigned arithmetic wraps as ONNX's signed types do.
template <class Use>
void WithAccumulator(DType accumulator, const Use& use) {
  switch (accumulator) {
    case DType::kFloat32: return use(float{});
    case DType::kFloat64: return use(double{});
    case DType::kInt32:
    case DType::kUint32: return use(uint32_t{});
    default: return use(uint64_t{});
  }
}

}  // namespace scanpad
