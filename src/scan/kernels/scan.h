// Running sums, products and the like over one tile of a tensor.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/dtype.h"

namespace scanpad {

// A scan of width 1 may be cut into tiles only at multiples of this from its start. Other cuts would change
// how float additions are grouped.
inline constexpr size_t kRowCut = 64;

struct ScanKind {
  // The type of the elements and the running values: a float or an integer of 32 or 64 bits.
  DType accumulator = DType::kFloat32;
  bool exclusive = false;
  bool reverse = false;
  // Add floats strictly in order.
  bool sequential = false;
  // Pass over NaN elements. Only an operation with `skips_nan` reads this.
  bool skip_nan = false;
};

// A contiguous array of accumulators with dims [slabs, rows, width], none of them 0, which is scanned along
// its middle axis. A width of 1 makes each slab one contiguous scan.
struct ScanTile {
  const void* in = nullptr;
  // May be `in`.
  void* out = nullptr;
  size_t slabs = 1;
  size_t rows = 0;
  size_t width = 1;
  // What the scans start from: one value, or with `seed_each` slabs x width of them.
  const void* seed = nullptr;
  // Room for 2 x width accumulators, in which a tile of one slab leaves its state for the next.
  void* carry = nullptr;
  // The rows that earlier tiles have scanned. Unless 0, the scan goes on from `carry`.
  size_t done = 0;
  bool seed_each = false;
  // Unless null, slabs differ in length: slab i is rows [cuts[i], cuts[i + 1]) of the tile's `rows`,
  // and is not empty. Short sums are quicker if `out` is not `in`.
  const uint32_t* cuts = nullptr;
};

// What a scan does from one element to the next. Each operation is returned by a function such as
// SumOperation, so that a module links only those that it uses.
struct ScanOperation {
  // The value that a scan with a result of `type` starts from, as the bits of an accumulator.
  uint64_t (*identity)(DType type);
  void (*scan)(const ScanKind& kind, const ScanTile& tile);
  // Whether it adds, so that `sequential` has a meaning.
  bool adds;
  // Whether results outgrow the elements, so that a narrow integer type would soon overflow.
  bool grows;
  // Whether `scan` itself honours ScanKind::skip_nan. A running value of NaN then means "no element yet".
  // For other operations the caller replaces each NaN by the identity first, with ReplaceNan.
  bool skips_nan = false;
};

// The bits of a quiet NaN in a float32 or float64 accumulator.
constexpr uint64_t NanBits(DType accumulator) {
  return accumulator == DType::kFloat64 ? 0x7FF8'0000'0000'0000 : 0x7FC0'0000;
}

const ScanOperation& SumOperation();

// Copies float32 or float64 elements, and replaces each NaN by the value with the bits `replacement`. `out`
// may be `in`.
void ReplaceNan(DType type, const void* in, void* out, size_t count, uint64_t replacement);

}  // namespace scanpad
