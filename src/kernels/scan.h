// Running sums and products over one tile of a tensor.
#pragma once

#include <cstddef>
#include <cstdint>

namespace scanpad {

// What a scan keeps its running value in. Unsigned arithmetic wraps as ONNX's signed types do.
enum class Accumulator : uint8_t { kUint32, kUint64, kFloat32, kFloat64 };

// Contiguous float sums restart from zero after this many elements, and add the last output. That
// keeps the running partial small, which is where their accuracy comes from.
inline constexpr size_t kScanBlock = 1024;

struct ScanKind {
  Accumulator accumulator = Accumulator::kFloat32;
  bool product = false;
  bool exclusive = false;
  bool reverse = false;
  // Add floats strictly in order. Products and scans of width above 1 always go in order.
  bool sequential = false;
};

// A contiguous slabs x rows x width block of accumulators, scanned along its rows.
struct ScanTile {
  const void* in = nullptr;
  // May be `in`.
  void* out = nullptr;
  size_t slabs = 1;
  size_t rows = 0;
  size_t width = 1;
  // The one value that every scan starts from, or null to go on from `carry`. A scan of width 1
  // keeps its bits only if it is cut at multiples of kScanBlock from its start.
  const void* seed = nullptr;
  // `width` running values, which a tile of one slab leaves for the next.
  void* carry = nullptr;
};

void Scan(const ScanKind& kind, const ScanTile& tile);

}  // namespace scanpad
