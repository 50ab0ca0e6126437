// Shapes, whose dims may be symbolic until a model runs.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/shared.h"

namespace scanpad {

using Dims = std::vector<int64_t>;
using DimsView = std::span<const int64_t>;

// A symbolic dim is a symbol plus an offset, such as "height + 2". It is encoded as one int64, in a range of
// negative numbers that no exporter writes, so that it can pass through Gather or Concat as an element of a
// tensor. Symbols are only reported: no result depends on two of them being equal.
inline constexpr int64_t kFirstSymbolic = -0x6A00'0000'0000'0000;
inline constexpr int64_t kMaxSymbols = int64_t{1} << 24;
inline constexpr int64_t kMaxSymbolOffset = (int64_t{1} << 31) - 1;

constexpr int64_t SymbolicDim(int64_t symbol) { return kFirstSymbolic + (symbol << 32) + kMaxSymbolOffset; }
constexpr bool IsSymbolic(int64_t value) {
  return value >= kFirstSymbolic && value < kFirstSymbolic + (kMaxSymbols << 32);
}
constexpr int64_t SymbolOf(int64_t dim) { return (dim - kFirstSymbolic) >> 32; }
constexpr int64_t OffsetOf(int64_t dim) { return dim - SymbolicDim(SymbolOf(dim)); }

// Symbol 0 is a dim of which nothing is known.
inline constexpr int64_t kUnknownDim = SymbolicDim(0);

constexpr bool IsKnown(int64_t dim) { return dim >= 0; }
bool AllKnown(DimsView dims);

// The symbolic `dim` plus `amount`, or kUnknownDim if the offset would be out of range.
SCANPAD_SHARED int64_t ShiftSymbolic(int64_t dim, int64_t amount);

// The product of known dims: 0 if any is 0, and otherwise capped at UINT64_MAX.
SCANPAD_SHARED uint64_t CountOf(DimsView dims);

// The product as a dim: unknown if a factor is, and otherwise capped at INT64_MAX.
int64_t ProductOf(DimsView dims);

}  // namespace scanpad
