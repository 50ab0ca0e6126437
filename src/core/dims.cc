#include "core/dims.h"

#include <algorithm>

namespace scanpad {

bool AllKnown(DimsView dims) { return std::ranges::all_of(dims, IsKnown); }

int64_t ShiftSymbolic(int64_t dim, int64_t amount) {
  const auto fits = [](int64_t offset) { return offset >= -kMaxSymbolOffset && offset <= kMaxSymbolOffset; };
  return dim != kUnknownDim && fits(amount) && fits(OffsetOf(dim) + amount) ? dim + amount : kUnknownDim;
}

uint64_t CountOf(DimsView dims) {
  uint64_t count = 1;
  for (const int64_t dim : dims) {
    const auto factor = static_cast<uint64_t>(dim);
    // wasm has no overflow flag, so the division is kept for the rare large operands.
    const bool small = ((count | factor) >> 32) == 0;
    count = small || factor == 0 || count <= UINT64_MAX / factor ? count * factor : UINT64_MAX;
  }
  return count;
}

int64_t ProductOf(DimsView dims) {
  if (dims.size() == 1) return dims[0];
  if (!AllKnown(dims)) return kUnknownDim;
  return static_cast<int64_t>(std::min<uint64_t>(CountOf(dims), INT64_MAX));
}

}  // namespace scanpad
