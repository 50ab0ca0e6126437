// Scans that combine the elements strictly in the order of their axis.
#pragma once

#include <utility>

#include "scan/kernels/columns.h"

namespace scanpad {

// An inclusive scan is the exclusive one written a place earlier, as in ScanStrip.
template <class T, class Combine>
HWY_NOINLINE void ScanRowsInOrder(const ScanKind kind, const ScanTile& tile) {
  const ptrdiff_t step = kind.reverse ? -1 : 1;
  const T* const tile_in = static_cast<const T*>(tile.in);
  T* const tile_out = static_cast<T*>(tile.out);
  T running = 0;
  ForEachRow<T>(tile, [&](size_t first, size_t length, T start) {
    const size_t at = kind.reverse ? first + length - 1 : first;
    const T* in = tile_in + at;
    T* out = tile_out + at;
    running = start;
    const auto next = [&](ptrdiff_t out_step) {
      *out = std::exchange(running, Combine()(running, *in));
      in += step;
      out += out_step;
    };
    next(kind.exclusive ? step : 0);
    // V8 keeps a loop's running values in memory between iterations, so each does several elements.
    for (; length > 4; length -= 4) {
      HWY_UNROLL(4)
      for (size_t i = 0; i < 4; ++i) next(step);
    }
    for (; length > 1; --length) next(step);
    if (!kind.exclusive) *out = running;
  });
  *static_cast<T*>(tile.carry) = running;
}

// Scans a tile of any shape. `Combine` is as in columns.h.
template <class T, class Combine>
void ScanInOrder(const ScanKind& kind, const ScanTile& tile) {
  if (tile.width > 1 || tile.rows <= kMaxShortSlabRows<T, 1>)
    return ScanBands(kind, tile, ScanBand<T, Combine>);
  ScanRowsInOrder<T, Combine>(kind, tile);
}

}  // namespace scanpad
