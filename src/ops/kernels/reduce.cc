// A slab is `length` rows of `inner` elements, which are reduced to one row. A strip of neighbouring columns
// stays in registers while it walks down the rows.
//
// The order of the operations decides how a float sum rounds, and whether a maximum is 0 or -0:
//  - Floats in fewer than kMinWideRowLength columns are split in halves down to kMaxUnsplitLength rows, which
//    keeps the rounding error of a sum logarithmic in its length.
//  - A single column of more than 2 x kPartials floats is then reduced as kPartials interleaved ones.
//  - All else is reduced from first to last.
#include "ops/kernels/reduce.h"

#include <algorithm>
#include <array>
#include <type_traits>
#include <utility>

#include "kernels/larger.h"
#include "kernels/loops.h"

namespace scanpad {
namespace {

constexpr size_t kPartials = 8;
constexpr size_t kMaxUnsplitLength = 512;
constexpr size_t kMinWideRowLength = 16;
// A band is what all the strips walk before any goes further. It should stay in the L1 cache.
constexpr size_t kBandBytes = size_t{16} << 10;
constexpr size_t kMinBandRows = 8;

template <Reduction kReduction, class V>
HWY_INLINE V Join(V earlier, V later) {
  if constexpr (kReduction == Reduction::kSum) return hn::Add(earlier, later);
  return LargerLanes<OnNan::kSpread>(earlier, later);
}

// kWidth neighbouring columns, a power of two: whole vectors, or part of one.
template <class T, Reduction kReduction, size_t kWidth>
class Strip {
 public:
  HWY_INLINE explicit Strip(const T* row) {
    HWY_UNROLL(4)
    for (size_t v = 0; v < kVectors; ++v) vectors_[v] = hn::LoadU(d, row + v * kLanes<T>);
  }

  // Joins `rows` more rows, which are `step` elements apart.
  HWY_INLINE void JoinRows(const T* in, size_t rows, size_t step) {
    constexpr size_t kGroup = kVectors == 1 ? 8 : 4;
    for (; rows >= kGroup; rows -= kGroup) JoinGroup<kGroup>(in, step);
    HWY_UNROLL(8)
    for (size_t i = 0; i < kGroup - 1; ++i) {
      if (i == rows) break;
      JoinGroup<1>(in, step);
    }
  }

  HWY_INLINE void Store(T* row) const {
    HWY_UNROLL(4)
    for (size_t v = 0; v < kVectors; ++v) hn::StoreU(vectors_[v], d, row + v * kLanes<T>);
  }

  [[nodiscard]] HWY_INLINE auto first_vector() const { return vectors_[0]; }

 private:
  static constexpr hn::CappedTag<T, std::min(kWidth, kLanes<T>)> d{};
  static constexpr bool kRounds = kReduction == Reduction::kSum && std::is_floating_point_v<T>;
  static constexpr size_t kVectors = (kWidth + kLanes<T> - 1) / kLanes<T>;

  HWY_INLINE void JoinStrip(const Strip& later) {
    HWY_UNROLL(4)
    for (size_t v = 0; v < kVectors; ++v) vectors_[v] = Join<kReduction>(vectors_[v], later.vectors_[v]);
  }

  // Joins kRows rows, and moves `in` past them. Unless that would round differently, the later half is first
  // reduced on its own, so that it need not wait for the earlier.
  template <size_t kRows>
  HWY_INLINE void JoinGroup(const T*& in, size_t step) {
    if constexpr (kRows == 0) {
      return;
    } else if constexpr (kRounds) {
      JoinStrip(Strip(std::exchange(in, in + step)));
      JoinGroup<kRows - 1>(in, step);
    } else {
      JoinGroup<kRows / 2>(in, step);
      Strip later(std::exchange(in, in + step));
      later.template JoinGroup<(kRows - 1) / 2>(in, step);
      JoinStrip(later);
    }
  }

  std::array<hn::Vec<decltype(d)>, kVectors> vectors_;
};

// In each of `slabs` slabs, the row at `start` is joined with `rows` rows from `in` on.
template <class T>
struct Band {
  const T* start;
  const T* in;
  T* out;
  size_t slabs;
  size_t slab_step;
  size_t rows;
  size_t width;
};

// Reduces a band from `column` on, in strips of kWidth and then in narrower ones.
template <class T, Reduction kReduction, size_t kWidth>
HWY_NOINLINE void ReduceBand(const Band<T>& shared, size_t column) {
  const Band<T> band = shared;
  for (; band.width - column >= kWidth; column += kWidth) {
    T* out = band.out + column;
    for (size_t left = band.slabs, at = column; left > 0; --left, at += band.slab_step, out += band.width) {
      Strip<T, kReduction, kWidth> strip(band.start + at);
      strip.JoinRows(band.in + at, band.rows, band.width);
      strip.Store(out);
    }
  }
  if constexpr (kWidth > 1) {
    if (column < band.width) ReduceBand<T, kReduction, std::min(kWidth / 2, kLanes<T>)>(shared, column);
  }
}

// Reduces slabs from their first row to their last.
template <class T, Reduction kReduction>
void ReduceColumns(const T* in, T* out, size_t outer, size_t length, size_t inner) {
  const size_t band_rows = std::max(kBandBytes / sizeof(T) / inner, kMinBandRows);
  const size_t band_slabs = std::max<size_t>(band_rows / length, 1);
  for (size_t slab = 0; slab < outer; slab += band_slabs) {
    const T* const first = in + slab * length * inner;
    T* const result = out + slab * inner;
    size_t done = 1;
    do {
      ReduceBand<T, kReduction, 4 * kLanes<T>>({.start = done == 1 ? first : result,
                                                .in = first + done * inner,
                                                .out = result,
                                                .slabs = std::min(band_slabs, outer - slab),
                                                .slab_step = length * inner,
                                                .rows = std::min(band_rows, length - done),
                                                .width = inner},
                                               0);
      done += band_rows;
    } while (done < length);
  }
}

// Reduces contiguous runs of more than kPartials floats.
template <class T, Reduction kReduction>
HWY_NOINLINE void ReduceFloatRuns(const T* in, T* out, size_t outer, size_t length) {
  const size_t rows = (length - 1) / kPartials;
  for (; outer > 0; --outer, in += length, ++out) {
    Strip<T, kReduction, kPartials> columns(in + 1);
    columns.JoinRows(in + 1 + kPartials, rows - 1, kPartials);
    std::array<T, kPartials> partials;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    columns.Store(partials.data());
    Strip<T, kReduction, 1> result(in);
    result.JoinRows(partials.data(), kPartials, 1);
    result.JoinRows(in + 1 + rows * kPartials, (length - 1) % kPartials, 1);
    result.Store(out);
  }
}

// Reduces contiguous runs of at least a vector of integers, whose order does not matter.
template <class T, Reduction kReduction>
HWY_NOINLINE void ReduceIntegerRuns(const T* in, T* out, size_t outer, size_t length) {
  const Tag<T> d;
  // The last vector ends with the run, so its first lanes may have been read already.
  const auto repeated = hn::FirstN(d, kLanes<T> - length % kLanes<T>);
  for (; outer > 0; --outer, in += length, ++out) {
    Strip<T, kReduction, kLanes<T>> columns(in);
    columns.JoinRows(in + kLanes<T>, length / kLanes<T> - 1, kLanes<T>);
    const auto last = hn::LoadU(d, in + length - kLanes<T>);
    if constexpr (kReduction == Reduction::kSum) {
      *out = hn::ReduceSum(d, hn::Add(columns.first_vector(), hn::IfThenZeroElse(repeated, last)));
    } else {
      *out = hn::ReduceMax(d, Join<kReduction>(columns.first_vector(), last));
    }
  }
}

template <class T, Reduction kReduction>
void ReduceSlabs(const T* in, T* out, size_t outer, size_t length, size_t inner) {
  if constexpr (std::is_integral_v<T>) {
    if (inner == 1 && length >= std::max(kPartials, kLanes<T>))
      return ReduceIntegerRuns<T, kReduction>(in, out, outer, length);
  } else if (inner < kMinWideRowLength && length > kMaxUnsplitLength) {
    const size_t half = length / 2;
    for (; outer > 0; --outer, in += length * inner, out += inner) {
      std::array<T, 2 * kMinWideRowLength> halves;  // NOLINT(cppcoreguidelines-pro-type-member-init)
      ReduceSlabs<T, kReduction>(in, halves.data(), 1, half, inner);
      ReduceSlabs<T, kReduction>(in + half * inner, halves.data() + inner, 1, length - half, inner);
      for (size_t column = 0; column < inner; ++column) {
        Strip<T, kReduction, 1> result(&halves[column]);
        result.JoinRows(&halves[inner + column], 1, 0);
        result.Store(out + column);
      }
    }
    return;
  } else if (inner == 1 && length > 2 * kPartials) {
    return ReduceFloatRuns<T, kReduction>(in, out, outer, length);
  }
  ReduceColumns<T, kReduction>(in, out, outer, length, inner);
}

}  // namespace

void Reduce(Reduction reduction, DType type, const void* in, void* out, size_t outer, size_t length,
            size_t inner) {
  const auto reduce = [&]<class T, Reduction kReduction>() {
    ReduceSlabs<T, kReduction>(static_cast<const T*>(in), static_cast<T*>(out), outer, length, inner);
  };
  if (type == DType::kInt8) return reduce.operator()<int8_t, Reduction::kMax>();
  if (type == DType::kUint8) return reduce.operator()<uint8_t, Reduction::kMax>();
  WithWideType(type, [&]<class T>(T) {
    switch (reduction) {
      case Reduction::kSum: return reduce.template operator()<Wrapping<T>, Reduction::kSum>();
      case Reduction::kMax: return reduce.template operator()<T, Reduction::kMax>();
    }
  });
}

}  // namespace scanpad
