// Scans down columns, with one column in each lane.
//
// A strip of columns keeps its running values in registers while it walks down a band of rows.
// Bands are small enough to stay in the L1 cache from one strip to the next.
//
// A `Combine` gives the next running value from the last and an element. Its `kSums` is true for sums,
// which are common enough to get wider and unrolled loops. Its `kCompensated` asks for a compensated sum.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/shared.h"
#include "scan/kernels/parts.h"

namespace scanpad {

// A compensated sum's output is base + partial. After each stretch of this many rows, FoldPartial adds
// `partial` to `base`. An element then meets at most 15 roundings in its stretch and 1 in the output,
// however long the column: for float32, 9.5e-7. The first stretch has the bits of a sum in order.
inline constexpr size_t kColumnStretch = 15;

// Rows of at least this size are read from left to right, with the running values in memory.
inline constexpr size_t kMinWideRowBytes = 256;
inline constexpr size_t kRowsPerPass = 5;
static_assert(kColumnStretch % kRowsPerPass == 0, "a stretch must end where a pass does");

// The part of a tile that one call of a BandKernel scans: `rows` rows in each of `slabs` slabs. Steps count
// elements, and `in` and `out` point at the first row to scan.
struct Band {
  const void* in;
  void* out;
  size_t slabs;
  size_t slab_step;
  size_t rows;
  ptrdiff_t row_step;
  size_t width;
  // The running values to start from. If `start_column_step` is 0, every strip starts from the same values.
  const void* start;
  size_t start_slab_step;
  size_t start_column_step;
  // The state that is left for the next band: `width` running values, then the `width` bases of a compensated
  // sum.
  void* carry;
  // As in ScanTile.
  size_t done;
  bool exclusive;
  // The argument of the Combine's constructor, such as Extreme::flip.
  uint64_t setting;
};

using BandKernel = void (*)(const Band& band);

// Cuts a tile into bands, and calls `kernel` on each.
SCANPAD_SHARED void ScanBands(const ScanKind& kind, const ScanTile& tile, BandKernel kernel,
                              uint64_t setting = 0);

// The state of kWidth neighbouring columns: whole vectors, or part of one.
template <class T, class Combine, size_t kWidth>
class Strip {
 public:
  // `bases` matter only to a compensated sum.
  HWY_INLINE Strip(uint64_t setting, const T* running, const T* bases)
      : combine_(setting), running_(Load(running)) {
    if constexpr (Combine::kCompensated) base_ = Load(bases);
  }

  // Combines the row at `in` into the running values. `out` gets the results from before that row if kBefore,
  // and otherwise from after it.
  template <bool kBefore>
  HWY_INLINE void Scan(const T* in, T* out) {
    Each([&](size_t v) HWY_ATTR {
      const V before = Result(v);
      running_[v] = combine_(running_[v], LoadVector(in, v));
      StoreVector(kBefore ? before : Result(v), out, v);
    });
  }

  HWY_INLINE void Fold() {
    Each([&](size_t v) HWY_ATTR { FoldPartial(base_[v], running_[v]); });
  }

  HWY_INLINE void StoreResults(T* out) const {
    Each([&](size_t v) HWY_ATTR { StoreVector(Result(v), out, v); });
  }

  HWY_INLINE void StoreRunning(T* running) const {
    Each([&](size_t v) HWY_ATTR { StoreVector(running_[v], running, v); });
  }

  HWY_INLINE void StoreBases(T* bases) const {
    Each([&](size_t v) HWY_ATTR { StoreVector(base_[v], bases, v); });
  }

 private:
  static constexpr hn::CappedTag<T, std::min(std::bit_ceil(kWidth), kLanes<T>)> d{};
  static constexpr size_t kVectors = (kWidth + kLanes<T> - 1) / kLanes<T>;
  using V = hn::Vec<decltype(d)>;
  using Vectors = std::array<V, kVectors>;

  template <class Use>
  static HWY_INLINE void Each(const Use& use) {
    HWY_UNROLL(4)
    for (size_t v = 0; v < kVectors; ++v) use(v);
  }

  static HWY_INLINE V LoadVector(const T* from, size_t v) {
    if constexpr (kWidth == 3) {
      return hn::InsertLane(hn::ResizeBitCast(d, hn::LoadU(hn::Full64<T>(), from)), 2, from[2]);
    } else {
      return hn::LoadU(d, from + v * kLanes<T>);
    }
  }

  static HWY_INLINE void StoreVector(V vector, T* to, size_t v) {
    if constexpr (kWidth == 3) {
      hn::StoreU(hn::LowerHalf(vector), hn::Full64<T>(), to);
      to[2] = hn::ExtractLane(vector, 2);
    } else {
      hn::StoreU(vector, d, to + v * kLanes<T>);
    }
  }

  static HWY_INLINE Vectors Load(const T* from) {
    Vectors vectors;
    Each([&](size_t v) HWY_ATTR { vectors[v] = LoadVector(from, v); });
    return vectors;
  }

  [[nodiscard]] HWY_INLINE V Result(size_t v) const {
    if constexpr (Combine::kCompensated) return hn::Add(base_[v], running_[v]);
    return running_[v];
  }

  Combine combine_;
  Vectors running_;
  Vectors base_;
};

// Scans the strip of a band that starts at `column`.
//
// One loop serves both kinds of scan. It writes the exclusive results. For an inclusive scan it writes each a
// row earlier: the start value is then overwritten, and the last row is written after the loop.
template <class T, class Combine, size_t kWidth>
// NOLINTNEXTLINE(readability-function-cognitive-complexity): most conditions are constants
HWY_NOINLINE void ScanStrip(const Band& shared, size_t column) {
  const Band band = shared;
  const T* start = static_cast<const T*>(band.start) + column * band.start_column_step;
  T* const carry = static_cast<T*>(band.carry) + column;
  for (size_t slab = 0, first = column;; first += band.slab_step, start += band.start_slab_step) {
    Strip<T, Combine, kWidth> strip(band.setting, start, carry + band.width);
    const T* in = static_cast<const T*>(band.in) + first;
    T* out = static_cast<T*>(band.out) + first;
    ptrdiff_t out_step = band.exclusive ? band.row_step : 0;
    const auto next_row = [&]() HWY_ATTR {
      strip.template Scan<true>(in, out);
      in += band.row_step;
      out += std::exchange(out_step, band.row_step);
    };

    // V8 keeps a loop's running values in memory between iterations, which a narrow strip would wait for.
    constexpr bool kUnrolls = Combine::kSums && kWidth <= kLanes<T>;
    constexpr size_t kUnrolledRows = Combine::kCompensated ? kColumnStretch : 8;
    size_t left = band.rows;
    size_t rows_in_plain_loop = Combine::kCompensated ? kUnrolledRows - band.done % kUnrolledRows
                                : kUnrolls            ? (left - 1) % kUnrolledRows + 1
                                                      : left;
    for (; left > 0; rows_in_plain_loop = kUnrolledRows) {
      size_t rows = std::min(left, rows_in_plain_loop);
      const bool folds = rows == rows_in_plain_loop;
      left -= rows;
      do next_row();
      while (--rows > 0);
      if (Combine::kCompensated && folds) strip.Fold();
      for (; kUnrolls && left >= kUnrolledRows; left -= kUnrolledRows) {
        HWY_UNROLL(16)
        for (size_t i = 0; i < kUnrolledRows; ++i) next_row();
        if (Combine::kCompensated) strip.Fold();
      }
      if (!Combine::kCompensated) break;
    }
    if (!band.exclusive) strip.StoreResults(out);

    if (++slab < band.slabs) continue;
    if constexpr (Combine::kCompensated) strip.StoreBases(carry + band.width);
    return strip.StoreRunning(carry);
  }
}

// One pass from left to right over `rows` rows of a band, from `row` on. It loads and stores the running
// values only once for all those rows. `width` columns are scanned, which are whole strips.
template <class T, class Combine, size_t kWidth, bool kExclusive, size_t kMaxRows>
HWY_NOINLINE void ScanWidePass(const Band& shared, size_t row, size_t rows, size_t width) {
  const Band band = shared;
  T* const carry = static_cast<T*>(band.carry);
  const T* in = static_cast<const T*>(band.in) + static_cast<ptrdiff_t>(row) * band.row_step;
  T* out = static_cast<T*>(band.out) + static_cast<ptrdiff_t>(row) * band.row_step;
  const T* start = row == 0 ? static_cast<const T*>(band.start) : carry;
  const size_t start_step = row == 0 ? kWidth * band.start_column_step : kWidth;
  const bool folds = Combine::kCompensated && (band.done + row + rows) % kColumnStretch == 0;
  for (T* running = carry; running != carry + width; running += kWidth) {
    Strip<T, Combine, kWidth> strip(band.setting, start, running + band.width);
    ptrdiff_t offset = 0;
    HWY_UNROLL(5)
    for (size_t i = 0; i < kMaxRows; ++i, offset += band.row_step) {
      strip.template Scan<kExclusive>(in + offset, out + offset);
      if (i + 1 == rows) break;
    }
    if (folds) {
      strip.Fold();
      strip.StoreBases(running + band.width);
    }
    strip.StoreRunning(running);
    start += start_step;
    in += kWidth;
    out += kWidth;
  }
}

// Scans the first `width` columns of a band of one slab, up to kRowsPerPass rows at a time.
template <class T, class Combine, size_t kWidth, bool kExclusive>
void ScanWideRows(const Band& band, size_t width) {
  for (size_t row = 0, rows = 0; row < band.rows; row += rows) {
    rows = std::min(kRowsPerPass - (band.done + row) % kRowsPerPass, band.rows - row);
    // Very wide rows arrive one to a tile, and are faster in a loop of their own.
    (rows == 1 ? ScanWidePass<T, Combine, kWidth, kExclusive, 1>
               : ScanWidePass<T, Combine, kWidth, kExclusive, kRowsPerPass>)(band, row, rows, width);
  }
}

template <class T, class Combine>
void ScanBand(const Band& band) {
  const size_t width = band.width;
  // The bases start at -0, since adding -0 changes no value, not even the sign of a zero.
  if (Combine::kCompensated && band.done < kColumnStretch)
    std::fill_n(static_cast<T*>(band.carry) + width, width, -T{});
  size_t column = 0;
  if (width * sizeof(T) >= kMinWideRowBytes) {
    constexpr size_t kWidth = (Combine::kSums ? 4 : 1) * kLanes<T>;
    column = width - width % kWidth;
    (band.exclusive ? ScanWideRows<T, Combine, kWidth, true>
                    : ScanWideRows<T, Combine, kWidth, false>)(band, column);
  }
  const auto strips = [&]<size_t kWidth>() {
    for (; width - column >= kWidth; column += kWidth) ScanStrip<T, Combine, kWidth>(band, column);
  };
  if constexpr (Combine::kSums) strips.template operator()<4 * kLanes<T>>();
  strips.template operator()<kLanes<T>>();
  if constexpr (kLanes<T> == 4) {
    if constexpr (Combine::kSums) strips.template operator()<3>();
    strips.template operator()<2>();
  }
  strips.template operator()<1>();
}

}  // namespace scanpad
