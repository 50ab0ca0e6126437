// Running sums and products down columns, in order.
//
// A strip of columns keeps its running values in registers while it walks down a band of rows.
// Bands are small enough to stay in the first cache from one strip to the next.
#include <algorithm>
#include <array>

#include "kernels/scan_parts.h"
#include "kernels/simd.h"

namespace scanpad {
namespace {

constexpr size_t kBandBytes = 8192;

constexpr size_t kWideRowBytes = 1024;

// Some rows of some slabs. Steps count elements, and `in` and `out` point at the first row to scan.
template <class T>
struct Band {
  const T* in;
  T* out;
  size_t slabs;
  size_t slab_step;
  size_t rows;
  ptrdiff_t row_step;
  const T* seed;
  T* carry;
};

// Scans the kVectors vectors of columns that start at `column`.
template <bool kProduct, bool kExclusive, size_t kVectors, class D, class T>
HWY_INLINE void ScanStrip(D d, const Band<T>& band, size_t column) {
  constexpr size_t kWidth = hn::MaxLanes(D());
  std::array<hn::Vec<D>, kVectors> start;

  HWY_UNROLL(4)
  for (size_t v = 0; v < kVectors; ++v) {
    start[v] = band.seed != nullptr ? hn::Set(d, *band.seed) : hn::LoadU(d, band.carry + column + v * kWidth);
  }
  auto running = start;
  for (size_t slab = 0; slab < band.slabs; ++slab) {
    running = start;
    const T* in = band.in + slab * band.slab_step + column;
    T* out = band.out + slab * band.slab_step + column;
    const auto next_row = [&]() HWY_ATTR {
      HWY_UNROLL(4)
      for (size_t v = 0; v < kVectors; ++v) {
        const auto before = running[v];
        const auto element = hn::LoadU(d, in + v * kWidth);
        running[v] = kProduct ? hn::Mul(before, element) : hn::Add(before, element);
        hn::StoreU(kExclusive ? before : running[v], d, out + v * kWidth);
      }
      in += band.row_step;
      out += band.row_step;
    };
    size_t rows = band.rows;
    // V8 keeps a loop's running values in memory between iterations, which a narrow strip would wait for.
    if constexpr (kVectors < 4 && !kProduct) {
      for (; rows >= 8; rows -= 8) {
        HWY_UNROLL(8)
        for (size_t i = 0; i < 8; ++i) next_row();
      }
    }
    for (; rows > 0; --rows) next_row();
  }
  HWY_UNROLL(4)
  for (size_t v = 0; v < kVectors; ++v) hn::StoreU(running[v], d, band.carry + column + v * kWidth);
}

template <class T, bool kProduct, bool kExclusive>
HWY_NOINLINE void ScanBand(const Band<T> band, size_t width) {
  const Tag<T> whole;
  const hn::CappedTag<T, 1> single;
  size_t column = 0;
  for (; column + 4 * kLanes<T> <= width; column += 4 * kLanes<T>) {
    ScanStrip<kProduct, kExclusive, 4>(whole, band, column);
  }
  for (; column + kLanes<T> <= width; column += kLanes<T>)
    ScanStrip<kProduct, kExclusive, 1>(whole, band, column);
  if constexpr (kLanes<T> == 4) {
    if (width - column == 3) return ScanStrip<kProduct, kExclusive, 3>(single, band, column);
    if (width - column == 2) return ScanStrip<kProduct, kExclusive, 1>(hn::Full64<T>(), band, column);
  }
  if (column < width) ScanStrip<kProduct, kExclusive, 1>(single, band, column);
}

// The columns that a wide row takes at a time.
template <class T>
constexpr size_t kStrip = 4 * kLanes<T>;

// Adds one row, of whole strips, to the running values at `previous`. With kCarries, it leaves the new
// ones at `carry`.
template <bool kProduct, bool kExclusive, bool kCarries, class T>
HWY_INLINE void ScanWideRow(const T* previous, const T* in, T* out, T* carry, size_t width) {
  const Tag<T> d;
  for (const T* const end = in + width; in != end;
       previous += kStrip<T>, in += kStrip<T>, out += kStrip<T>, carry += kStrip<T>) {
    std::array<hn::Vec<Tag<T>>, 4> before;
    HWY_UNROLL(4)
    for (size_t v = 0; v < 4; ++v) before[v] = hn::LoadU(d, previous + v * kLanes<T>);
    HWY_UNROLL(4)
    for (size_t v = 0; v < 4; ++v) {
      const auto element = hn::LoadU(d, in + v * kLanes<T>);
      const auto running = kProduct ? hn::Mul(before[v], element) : hn::Add(before[v], element);
      hn::StoreU(kExclusive ? before[v] : running, d, out + v * kLanes<T>);
      if constexpr (kCarries) hn::StoreU(running, d, carry + v * kLanes<T>);
    }
  }
}

// One slab of rows so wide that memory is best read straight through, with the running values in the cache.
template <class T, bool kProduct, bool kExclusive>
HWY_NOINLINE void ScanWideBand(Band<T> band, size_t width) {
  const size_t whole = width - width % kStrip<T>;
  if (band.seed != nullptr) std::fill_n(band.carry, whole, *band.seed);
  const T* previous = band.carry;
  for (size_t row = 0; row < band.rows; ++row) {
    const T* const in = band.in + static_cast<ptrdiff_t>(row) * band.row_step;
    T* const out = band.out + static_cast<ptrdiff_t>(row) * band.row_step;
    if (kExclusive || row + 1 == band.rows) {
      ScanWideRow<kProduct, kExclusive, true>(previous, in, out, band.carry, whole);
    } else {
      // The next row finds its running values in this one's result, which saves a store.
      ScanWideRow<kProduct, kExclusive, false>(previous, in, out, band.carry, whole);
      previous = out;
    }
  }
  band.in += whole;
  band.out += whole;
  band.carry += whole;
  ScanBand<T, kProduct, kExclusive>(band, width - whole);
}

template <class T, bool kProduct, bool kExclusive>
void ScanAnyBand(const Band<T>& band, size_t width) {
  (width * sizeof(T) >= kWideRowBytes ? ScanWideBand<T, kProduct, kExclusive>
                                      : ScanBand<T, kProduct, kExclusive>)(band, width);
}

template <class T>
void ScanBands(const ScanKind& kind, const ScanTile& tile, bool product) {
  const auto scan = product ? (kind.exclusive ? ScanAnyBand<T, true, true> : ScanAnyBand<T, true, false>)
                            : (kind.exclusive ? ScanAnyBand<T, false, true> : ScanAnyBand<T, false, false>);
  const size_t slab_step = tile.rows * tile.width;
  const bool wide = tile.width * sizeof(T) >= kWideRowBytes;
  const size_t band_rows = wide ? tile.rows : kBandBytes / sizeof(T) / tile.width;
  const size_t band_slabs = std::max<size_t>(1, band_rows / tile.rows);
  const auto width = static_cast<ptrdiff_t>(tile.width);
  for (size_t slab = 0; slab < tile.slabs; slab += band_slabs) {
    for (size_t done = 0; done < tile.rows; done += band_rows) {
      const size_t first = slab * slab_step + (kind.reverse ? tile.rows - 1 - done : done) * tile.width;
      const Band<T> band{.in = static_cast<const T*>(tile.in) + first,
                         .out = static_cast<T*>(tile.out) + first,
                         .slabs = std::min(band_slabs, tile.slabs - slab),
                         .slab_step = slab_step,
                         .rows = std::min(band_rows, tile.rows - done),
                         .row_step = kind.reverse ? -width : width,
                         .seed = done == 0 ? static_cast<const T*>(tile.seed) : nullptr,
                         .carry = static_cast<T*>(tile.carry)};
      scan(band, tile.width);
    }
  }
}

}  // namespace

void ScanColumns(const ScanKind& kind, const ScanTile& tile, bool product) {
  WithAccumulator(kind.accumulator, [&]<class T>(T) { ScanBands<T>(kind, tile, product); });
}

}  // namespace scanpad
