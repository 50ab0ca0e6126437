// Scans down columns, with one column in each lane.
//
// A strip of columns keeps its running values in registers while it walks down a band of rows.
// Bands are small enough to stay in the L1 cache from one strip to the next.
//
// A `Combine` gives the next running value from the last and an element. It derives from CombineTraits.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <type_traits>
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

// Slabs of at most this many rows have a loop of their own, ScanShortSlabs. 64-bit integers do without.
template <class T, size_t kWidth>
inline constexpr size_t kMaxShortSlabRows = [] {
  if (sizeof(T) == 8) return std::is_integral_v<T> ? 0 : 3;
  if (kWidth > 1) return 4;
  return std::is_integral_v<T> ? 16 : 8;
}();

// The defaults of a Combine, which redeclares those that differ. Each extra loop adds to the download.
struct CombineTraits {
  // Whether it is a compensated sum.
  static constexpr bool kCompensated = false;
  // Whether it multiplies, which is faster outside vectors for 64-bit integers.
  static constexpr bool kMultiplies = false;
  // Whether narrow strips get unrolled loops, and a strip of 3 columns.
  static constexpr bool kUnrolls = true;
  // Whether it gets ScanShortSlabs.
  static constexpr bool kHasShortSlabs = true;
  // The vectors in the widest strip.
  static constexpr size_t kMaxVectors = 1;

  // Turns stored values into those that are combined, and back.
  template <class V>
  static HWY_INLINE V Flip(V values) {
    return values;
  }
};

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

// The state of kWidth neighbouring columns: whole vectors, or at most 3 columns.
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
      running_[v] = combine_(running_[v], combine_.Flip(LoadVector(in, v)));
      StoreVector(kBefore ? before : Result(v), out, v);
    });
  }

  // Scans `rows` rows, from 1 to kMaxRows. Unrolled, this is a line of branches that always go the same way.
  template <bool kBefore, size_t kMaxRows>
  HWY_INLINE void ScanFew(const T* in, T* out, size_t rows, ptrdiff_t row_step) {
    ptrdiff_t offset = 0;
    HWY_UNROLL(16)
    for (size_t i = 0; i < kMaxRows; ++i, offset += row_step) {
      Scan<kBefore>(in + offset, out + offset);
      if (i + 1 == rows) break;
    }
  }

  HWY_INLINE void Fold() {
    if constexpr (Combine::kCompensated) Each([&](size_t v) HWY_ATTR { FoldPartial(base_[v], running_[v]); });
  }

  HWY_INLINE void StoreResults(T* out) const {
    Each([&](size_t v) HWY_ATTR { StoreVector(Result(v), out, v); });
  }

  HWY_INLINE void StoreRunning(T* running) const {
    Each([&](size_t v) HWY_ATTR { StoreVector(combine_.Flip(running_[v]), running, v); });
  }

  HWY_INLINE void StoreBases(T* bases) const {
    Each([&](size_t v) HWY_ATTR { StoreVector(base_[v], bases, v); });
  }

 private:
  static constexpr hn::CappedTag<T, std::min(std::bit_ceil(kWidth), kLanes<T>)> d{};
  static constexpr size_t kLanesUsed = Combine::kMultiplies && std::is_same_v<T, uint64_t> ? 1 : kLanes<T>;
  static constexpr size_t kVectors = (kWidth + kLanesUsed - 1) / kLanesUsed;
  using V = std::conditional_t<kLanesUsed == 1, T, hn::Vec<decltype(d)>>;
  using Vectors = std::array<V, kVectors>;

  template <class Use>
  static HWY_INLINE void Each(const Use& use) {
    HWY_UNROLL(4)
    for (size_t v = 0; v < kVectors; ++v) use(v);
  }

  static HWY_INLINE V LoadVector(const T* from, size_t v) {
    if constexpr (kLanesUsed == 1) {
      return from[v];
    } else if constexpr (kWidth == 3 && kLanesUsed == 4) {
      return hn::InsertLane(hn::ResizeBitCast(d, hn::LoadU(hn::Full64<T>(), from)), 2, from[2]);
    } else {
      return kWidth == 3 && v == 1 ? hn::Set(d, from[2]) : hn::LoadU(d, from + v * kLanesUsed);
    }
  }

  static HWY_INLINE void StoreVector(V vector, T* to, size_t v) {
    if constexpr (kLanesUsed == 1) {
      to[v] = vector;
    } else if constexpr (kWidth == 3 && kLanesUsed == 4) {
      hn::StoreU(hn::LowerHalf(vector), hn::Full64<T>(), to);
      to[2] = hn::ExtractLane(vector, 2);
    } else if (kWidth == 3 && v == 1) {
      to[2] = hn::GetLane(vector);
    } else {
      hn::StoreU(vector, d, to + v * kLanesUsed);
    }
  }

  HWY_INLINE Vectors Load(const T* from) const {
    Vectors vectors;
    Each([&](size_t v) HWY_ATTR { vectors[v] = combine_.Flip(LoadVector(from, v)); });
    return vectors;
  }

  [[nodiscard]] HWY_INLINE V Result(size_t v) const {
    if constexpr (Combine::kCompensated) return hn::Add(base_[v], running_[v]);
    return combine_.Flip(running_[v]);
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
    constexpr bool kUnrolls = Combine::kUnrolls && kWidth <= std::max<size_t>(kLanes<T>, 3);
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
      if (folds) strip.Fold();
      for (; kUnrolls && left >= kUnrolledRows; left -= kUnrolledRows) {
        HWY_UNROLL(16)
        for (size_t i = 0; i < kUnrolledRows; ++i) next_row();
        strip.Fold();
      }
      if (!Combine::kCompensated) break;
    }
    if (!band.exclusive) strip.StoreResults(out);

    if (++slab < band.slabs) continue;
    if constexpr (Combine::kCompensated) strip.StoreBases(carry + band.width);
    return strip.StoreRunning(carry);
  }
}

// ScanStrip for several slabs of at most kMaxShortSlabRows rows. They are whole scans, and carry nothing.
template <class T, class Combine, size_t kWidth, bool kExclusive>
HWY_NOINLINE void ScanShortSlabs(const Band& shared, size_t column) {
  const Band band = shared;
  const T* start = static_cast<const T*>(band.start) + column * band.start_column_step;
  const T* in = static_cast<const T*>(band.in) + column;
  T* out = static_cast<T*>(band.out) + column;
  for (size_t left = band.slabs; left > 0; --left) {
    Strip<T, Combine, kWidth> strip(band.setting, start, nullptr);
    strip.template ScanFew<kExclusive, kMaxShortSlabRows<T, kWidth>>(in, out, band.rows, band.row_step);
    start += band.start_slab_step;
    in += band.slab_step;
    out += band.slab_step;
  }
}

template <class T, class Combine, size_t kWidth>
HWY_INLINE void ScanAnyStrip(const Band& band, size_t column) {
  if constexpr (Combine::kHasShortSlabs && kWidth <= 4 && kMaxShortSlabRows<T, kWidth> != 0) {
    if (band.slabs > 1 && band.rows <= kMaxShortSlabRows<T, kWidth>) {
      return band.exclusive ? ScanShortSlabs<T, Combine, kWidth, true>(band, column)
                            : ScanShortSlabs<T, Combine, kWidth, false>(band, column);
    }
  }
  ScanStrip<T, Combine, kWidth>(band, column);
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
    strip.template ScanFew<kExclusive, kMaxRows>(in, out, rows, band.row_step);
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
  constexpr size_t kMaxStrip = Combine::kMaxVectors * kLanes<T>;
  size_t column = 0;
  if (width * sizeof(T) >= kMinWideRowBytes) {
    column = width - width % kMaxStrip;
    (band.exclusive ? ScanWideRows<T, Combine, kMaxStrip, true>
                    : ScanWideRows<T, Combine, kMaxStrip, false>)(band, column);
  }
  const auto strips = [&]<size_t kWidth>() {
    for (; width - column >= kWidth; column += kWidth) ScanAnyStrip<T, Combine, kWidth>(band, column);
  };
  if constexpr (kMaxStrip > 4) strips.template operator()<kMaxStrip>();
  if constexpr (kLanes<T> == 4) strips.template operator()<4>();
  if constexpr (Combine::kUnrolls) {
    // Of 64-bit elements, 2 + 2 columns fill their vectors and 3 + 1 do not.
    if ((width - column) % 2 == 1) strips.template operator()<3>();
  }
  strips.template operator()<2>();
  strips.template operator()<1>();
}

}  // namespace scanpad
