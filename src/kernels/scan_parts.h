// The two loops that Scan chooses between.
#pragma once

#include "kernels/scan.h"

namespace scanpad {

// Sums a tile of width 1 inside vector registers, which regroups float additions.
void SumContiguous(const ScanKind& kind, const ScanTile& tile);

// Scans a tile of any width in order, with one column in each lane.
void ScanColumns(const ScanKind& kind, const ScanTile& tile);

// Calls `use` with a value of the accumulator's type.
template <class Use>
void WithAccumulator(Accumulator accumulator, const Use& use) {
  switch (accumulator) {
    case Accumulator::kUint32: return use(uint32_t{});
    case Accumulator::kUint64: return use(uint64_t{});
    case Accumulator::kFloat32: return use(float{});
    case Accumulator::kFloat64: return use(double{});
  }
}

}  // namespace scanpad
