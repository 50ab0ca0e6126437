// Running sums, products and the like over one tile of a tensor.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/dtype.h"

namespace scanpad {

// Contiguous float sums restart from zero after a stretch of this many elements, and add the last
// output. That keeps the running partial small, which is where their accuracy comes from.
inline constexpr size_t kStretch = 1024;

struct ScanKind {
  // What the elements and the running values are: a float or an integer of 32 or 64 bits.
  DType accumulator = DType::kFloat32;
  bool exclusive = false;
  bool reverse = false;
  // Add floats strictly in order.
  bool sequential = false;
};

// Contiguous slabs x rows x width accumulators, none of the three 0, scanned along the rows.
struct ScanTile {
  const void* in = nullptr;
  // May be `in`.
  void* out = nullptr;
  size_t slabs = 1;
  size_t rows = 0;
  size_t width = 1;
  // The one value that every scan starts from, or null to go on from `carry`. A scan of width 1
  // keeps its bits only if it is cut at multiples of kStretch from its start.
  const void* seed = nullptr;
  // Room for `width` running values, which a tile of one slab leaves for the next.
  void* carry = nullptr;
};

// What a scan does from one element to the next. Each has its own source file, so that a program
// links only those that it names.
struct ScanOperation {
  // The value that a scan with a result of `type` starts from, as the bits of an accumulator.
  uint64_t (*identity)(DType type);
  void (*scan)(const ScanKind& kind, const ScanTile& tile);
  // Whether it adds, so that `sequential` has a meaning.
  bool adds;
};

const ScanOperation& SumOperation();
const ScanOperation& ProductOperation();

// Scans a tile from the identity, with no stream around it. `tile.seed` is ignored, and the kind may
// not be `sequential`.
inline void ScanWhole(const ScanOperation& operation, const ScanKind& kind, ScanTile tile) {
  const uint64_t identity = operation.identity(kind.accumulator);
  tile.seed = &identity;
  operation.scan(kind, tile);
}

}  // namespace scanpad
