// Scans down columns, with one column in each lane.
//
// A strip of columns keeps its running values in registers while it walks down a band of rows.
// Bands are small enough to stay in the first cache from one strip to the next.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "kernels/scan_parts.h"

namespace scanpad {

// A compensated sum's output is base + partial, and it folds the one into the other after a stretch
// of this many rows. An element then meets at most 15 roundings in its stretch and 1 in the output,
// however long the column: for float32, 9.5e-7. The first stretch has the bits of a sum in order.
inline constexpr size_t kColumnStretch = 15;

// From here on, memory is best read straight through, with the running values in the cache.
inline constexpr size_t kWideRowBytes = 256;

// Some rows of some slabs. Steps count elements, and `in` and `out` point at the first row to scan.
struct Band {
  const void* in;
  void* out;
  size_t slabs;
  size_t slab_step;
  size_t rows;
  ptrdiff_t row_step;
  size_t width;
  // The running values to start from. With a column step of 0, one strip of them serves all.
  const void* start;
  size_t start_slab_step;
  size_t start_column_step;
  // `width` running values, then as many bases.
  void* carry;
  // As in ScanTile.
  size_t done;
  // A constant that the Combine is made from.
  uint64_t setting;
};

using BandKernel = void (*)(const Band& band);

// Cuts a tile into bands.
void ScanBands(const ScanKind& kind, const ScanTile& tile, BandKernel kernel, uint64_t setting = 0);

// kVectors vectors of neighbouring columns. A Combine gives the next running value from the last and
// an element, and says whether it is a compensated sum and whether it is worth unrolling.
template <class Combine, bool kExclusive, size_t kVectors, class D>
class Strip {
 public:
  using T = hn::TFromD<D>;
  static constexpr size_t kWidth = kVectors * hn::MaxLanes(D());

  // `bases` matter only to a compensated sum.
  HWY_INLINE Strip(uint64_t setting, const T* running, const T* bases) : combine_(setting) {
    Each([&](size_t v, size_t at) HWY_ATTR {
      running_[v] = hn::LoadU(D(), running + at);
      if constexpr (Combine::kCompensated) base_[v] = hn::LoadU(D(), bases + at);
    });
  }

  // Scans kRows rows, and moves the pointers past them.
  template <size_t kRows>
  HWY_INLINE void Scan(const T*& in, T*& out, ptrdiff_t row_step) {
    HWY_UNROLL(16)
    for (size_t row = 0; row < kRows; ++row, in += row_step, out += row_step) {
      Each([&](size_t v, size_t at) HWY_ATTR {
        const auto before = running_[v];
        running_[v] = combine_(before, hn::LoadU(D(), in + at));
        auto result = kExclusive ? before : running_[v];
        if constexpr (Combine::kCompensated) result = hn::Add(base_[v], result);
        hn::StoreU(result, D(), out + at);
      });
    }
  }

  HWY_INLINE void Fold() {
    Each([&](size_t v, size_t) HWY_ATTR { FoldPartial(base_[v], running_[v]); });
  }

  HWY_INLINE void SaveRunning(T* running) const {
    Each([&](size_t v, size_t at) HWY_ATTR { hn::StoreU(running_[v], D(), running + at); });
  }

  HWY_INLINE void SaveBases(T* bases) const {
    Each([&](size_t v, size_t at) HWY_ATTR { hn::StoreU(base_[v], D(), bases + at); });
  }

 private:
  template <class Use>
  static HWY_INLINE void Each(const Use& use) {
    HWY_UNROLL(4)
    for (size_t v = 0; v < kVectors; ++v) use(v, v * hn::MaxLanes(D()));
  }

  Combine combine_;
  std::array<hn::Vec<D>, kVectors> running_;
  std::array<hn::Vec<D>, kVectors> base_;
};

// Scans the strip of a band that starts at `column`.
template <class Combine, bool kExclusive, size_t kVectors, class D>
HWY_NOINLINE void ScanStrip(const Band& shared, size_t column) {
  using T = hn::TFromD<D>;
  const Band band = shared;
  const T* start = static_cast<const T*>(band.start) + column * band.start_column_step;
  T* const carry = static_cast<T*>(band.carry) + column;
  for (size_t slab = 0, first = column;; first += band.slab_step, start += band.start_slab_step) {
    Strip<Combine, kExclusive, kVectors, D> strip(band.setting, start, carry + band.width);
    const T* in = static_cast<const T*>(band.in) + first;
    T* out = static_cast<T*>(band.out) + first;
    // V8 keeps a loop's running values in memory between iterations, which a narrow strip would wait for.
    constexpr bool kUnrolls = Combine::kUnrolls && kVectors < 4;
    size_t left = band.rows;
    if constexpr (Combine::kCompensated) {
      for (size_t to_fold = kColumnStretch - band.done % kColumnStretch; left > 0; to_fold = kColumnStretch) {
        if (kUnrolls && to_fold == kColumnStretch) {
          for (; left >= kColumnStretch; left -= kColumnStretch) {
            strip.template Scan<kColumnStretch>(in, out, band.row_step);
            strip.Fold();
          }
        }
        const size_t rows = std::min(left, to_fold);
        for (size_t row = 0; row < rows; ++row) strip.template Scan<1>(in, out, band.row_step);
        if (rows == to_fold) strip.Fold();
        left -= rows;
      }
    } else {
      for (; kUnrolls && left >= 8; left -= 8) strip.template Scan<8>(in, out, band.row_step);
      for (; left > 0; --left) strip.template Scan<1>(in, out, band.row_step);
    }
    if (++slab < band.slabs) continue;
    if constexpr (Combine::kCompensated) strip.SaveBases(carry + band.width);
    return strip.SaveRunning(carry);
  }
}

// Scans the first `width` columns, whole strips, of a band of one slab, a row at a time.
template <class Combine, bool kExclusive, class T>
HWY_NOINLINE void ScanWideRows(const Band& shared, size_t width) {
  using Wide = Strip<Combine, kExclusive, 4, Tag<T>>;
  constexpr size_t kStep = Wide::kWidth;
  const Band band = shared;
  T* const carry = static_cast<T*>(band.carry);
  const T* start = static_cast<const T*>(band.start);
  size_t start_step = kStep * band.start_column_step;
  for (size_t row = 0; row < band.rows; ++row) {
    const T* in = static_cast<const T*>(band.in) + static_cast<ptrdiff_t>(row) * band.row_step;
    T* out = static_cast<T*>(band.out) + static_cast<ptrdiff_t>(row) * band.row_step;
    // Otherwise the next row finds its running values in this one's result, which saves a store.
    const bool saves = kExclusive || Combine::kCompensated || row + 1 == band.rows;
    for (T *running = carry, *bases = carry + band.width; running != carry + width;
         running += kStep, bases += kStep, start += start_step) {
      KeepApart(start, in, out, running, bases);
      Wide strip(band.setting, start, bases);
      strip.template Scan<1>(in, out, kStep);
      if (saves) strip.SaveRunning(running);
    }
    start = saves ? carry : out - width;
    start_step = kStep;
    if constexpr (Combine::kCompensated) {
      if ((band.done + row + 1) % kColumnStretch != 0) continue;
      for (T* running = carry; running != carry + width; running += kLanes<T>) {
        Strip<Combine, kExclusive, 1, Tag<T>> strip(band.setting, running, running + band.width);
        strip.Fold();
        strip.SaveRunning(running);
        strip.SaveBases(running + band.width);
      }
    }
  }
}

template <class T, class Combine, bool kExclusive>
void ScanBand(const Band& band) {
  using Single = hn::CappedTag<T, 1>;
  const size_t width = band.width;
  // Adding -0 changes nothing.
  if (Combine::kCompensated && band.done < kColumnStretch)
    std::fill_n(static_cast<T*>(band.carry) + width, width, -T{});
  size_t column = 0;
  if (width * sizeof(T) >= kWideRowBytes) {
    column = width - width % (4 * kLanes<T>);
    ScanWideRows<Combine, kExclusive, T>(band, column);
  }
  for (; column + 4 * kLanes<T> <= width; column += 4 * kLanes<T>)
    ScanStrip<Combine, kExclusive, 4, Tag<T>>(band, column);
  for (; column + kLanes<T> <= width; column += kLanes<T>)
    ScanStrip<Combine, kExclusive, 1, Tag<T>>(band, column);
  if constexpr (kLanes<T> == 4) {
    if constexpr (Combine::kUnrolls) {
      if (width - column == 3) return ScanStrip<Combine, kExclusive, 3, Single>(band, column);
    }
    if (width - column >= 2)
      ScanStrip<Combine, kExclusive, 1, hn::Full64<T>>(band, std::exchange(column, column + 2));
  }
  if (column < width) ScanStrip<Combine, kExclusive, 1, Single>(band, column);
}

template <class T, class Combine>
void ScanColumns(const ScanKind& kind, const ScanTile& tile, uint64_t setting = 0) {
  ScanBands(kind, tile, kind.exclusive ? ScanBand<T, Combine, true> : ScanBand<T, Combine, false>, setting);
}

}  // namespace scanpad
