#include "image/kernels/resize.h"

#include "kernels/simd.h"

namespace scanpad {
namespace {

constexpr Tag<uint8_t> d8;
constexpr Tag<int16_t> d16;
constexpr Tag<int32_t> d32;
constexpr hn::FixedTag<uint8_t, 4> four_bytes;

using Bytes = hn::Vec<Tag<uint8_t>>;
using Shorts = hn::Vec<Tag<int16_t>>;
using Ints = hn::Vec<Tag<int32_t>>;

HWY_INLINE Ints Dot(Shorts pairs, Shorts weights) { return hn::WidenMulPairwiseAdd(d32, pairs, weights); }

HWY_INLINE Shorts Broadcast(const WeightPair& pair) {
  int32_t both = 0;
  hwy::CopyBytes<sizeof(both)>(pair.data(), &both);
  return hn::BitCast(d16, hn::Set(d32, both));
}

HWY_INLINE Shorts WidenLower(Bytes bytes) {
  return hn::BitCast(d16, hn::PromoteLowerTo(Tag<uint16_t>(), bytes));
}
HWY_INLINE Shorts WidenUpper(Bytes bytes) {
  return hn::BitCast(d16, hn::PromoteUpperTo(Tag<uint16_t>(), bytes));
}

// The sixteen lanes in order, each clamped to a byte.
HWY_INLINE Bytes Narrow(Ints a, Ints b, Ints c, Ints d) {
  return hn::OrderedDemote2To(d8, hn::OrderedDemote2To(d16, a, b), hn::OrderedDemote2To(d16, c, d));
}

// The formula of InterpolateRow, for four lanes that each hold a left and a right neighbour.
class Interpolator {
 public:
  explicit Interpolator(WeightPair down)
      : upper_weight_(hn::BitCast(d16, hn::Set(d32, down[0]))),
        lower_weight_(hn::BitCast(d16, hn::Set(d32, down[1]))),
        half_(Opaque(hn::Set(d32, 2 << 16))) {}

  HWY_INLINE Ints operator()(Shorts upper, Shorts lower, Shorts across) const {
    const auto weigh = [&](Shorts row, Shorts weight) {
      return hn::BitCast(d16, Dot(hn::BitCast(d16, hn::ShiftRight<4>(Dot(row, across))), weight));
    };
    // Added as 16-bit lanes, the products carry nothing from their low halves, just as if each were shifted.
    const Shorts sum = hn::Add(weigh(upper, upper_weight_), weigh(lower, lower_weight_));
    return hn::ShiftRight<18>(hn::Add(hn::BitCast(d32, sum), half_));
  }

 private:
  Shorts upper_weight_;
  Shorts lower_weight_;
  Ints half_;
};

// One pixel in each vector, and one channel in each lane.
template <size_t kPixelBytes>
void InterpolateColours(const uint8_t* upper, const uint8_t* lower, LinearColumns columns, WeightPair down,
                        uint8_t* to) {
  const Interpolator interpolate(down);
  const auto neighbours = [](const uint8_t* left) {
    const auto load = [](const uint8_t* pixel) {
      return hn::ResizeBitCast(d8, hn::LoadU(four_bytes, pixel));
    };
    return WidenLower(hn::InterleaveLower(d8, load(left), load(left + kPixelBytes)));
  };
  const uint32_t* offsets = columns.offsets;
  const WeightPair* weights = columns.weights;
  const auto pixel = [&](size_t i) {
    return interpolate(neighbours(upper + offsets[i]), neighbours(lower + offsets[i]), Broadcast(weights[i]));
  };
  for (const uint8_t* const end = to + 4 * columns.count; to < end; to += kVectorBytes) {
    hn::StoreU(Narrow(pixel(0), pixel(1), pixel(2), pixel(3)), d8, to);
    offsets += LinearColumns::kGroup;
    weights += LinearColumns::kGroup;
  }
}

// One pixel in each lane.
void InterpolateGrays(const uint8_t* upper, const uint8_t* lower, LinearColumns columns, WeightPair down,
                      uint8_t* to) {
  const Interpolator interpolate(down);
  for (size_t i = 0; i < columns.count; i += LinearColumns::kGroup) {
    const auto neighbours = [&](const uint8_t* row) {
      Shorts pairs = hn::Zero(d16);
      HWY_UNROLL(4)
      for (size_t lane = 0; lane < LinearColumns::kGroup; ++lane) {
        int16_t pair = 0;
        hwy::CopyBytes<sizeof(pair)>(row + columns.offsets[i + lane], &pair);
        pairs = hn::InsertLane(pairs, lane, pair);
      }
      return WidenLower(hn::BitCast(d8, pairs));
    };
    const Shorts across = hn::LoadU(d16, reinterpret_cast<const int16_t*>(columns.weights + i));
    const Ints grays = interpolate(neighbours(upper), neighbours(lower), across);
    hn::StoreU(hn::DemoteTo(four_bytes, grays), four_bytes, to + i);
  }
}

// Four sums of pixel * weight, for weights that fit 16 bits.
struct WholeSum {
  static constexpr size_t kParts = 1;

  explicit WholeSum(Ints start) : sum(start) {}
  HWY_INLINE void Add(Shorts pairs, const WeightPair* weights) {
    sum = hn::Add(sum, Dot(pairs, Broadcast(*weights)));
  }
  [[nodiscard]] HWY_INLINE Ints total() const { return sum; }

  Ints sum;
};

// The same for split weights, whose two parts are summed apart.
struct SplitSum {
  static constexpr size_t kParts = 2;

  explicit SplitSum(Ints start) : high(hn::Zero(d32)), low(start) {}
  HWY_INLINE void Add(Shorts pairs, const WeightPair* weights) {
    high.Add(pairs, weights);
    low.Add(pairs, weights + 1);
  }
  [[nodiscard]] HWY_INLINE Ints total() const {
    return hn::Add(hn::ShiftLeft<WeightFormat::kLowBits>(high.total()), low.total());
  }

  WholeSum high;
  WholeSum low;
};

// A sum starts at one half, so that the final shift rounds it.
HWY_INLINE Ints Half(int bits) { return Opaque(hn::Set(d32, 1 << (bits - 1))); }

// Sixteen finished sums as bytes.
template <class Sum>
HWY_INLINE Bytes Round(int bits, const Sum& a, const Sum& b, const Sum& c, const Sum& d) {
  // Split weights have kMaxBits, and a constant shift is quicker.
  const int shift = Sum::kParts == 2 ? WeightFormat::kMaxBits : bits;
  const auto whole = [&](const Sum& sum) { return hn::ShiftRightSame(sum.total(), shift); };
  return Narrow(whole(a), whole(b), whole(c), whole(d));
}

using Shuffle = std::array<uint8_t, kVectorBytes>;

// Loads as many pixels as make eight pairs of bytes: sixteen gray ones or four coloured ones. Each pair is
// one channel's values in two neighbouring pixels.
class PairLoader {
 public:
  explicit PairLoader(size_t pixel_bytes)
      : shuffle_(hn::LoadU(d8, (pixel_bytes == 1   ? kGray
                                : pixel_bytes == 3 ? kRgb
                                                   : kRgba)
                                   .data())),
        advance_(pixel_bytes == 3 ? 12 : kVectorBytes) {}

  HWY_INLINE Bytes operator()(const uint8_t* pixels) const {
    return hn::TableLookupBytes(hn::LoadU(d8, pixels), shuffle_);
  }
  // How many bytes those pixels take.
  [[nodiscard]] size_t advance() const { return advance_; }

 private:
  static constexpr Shuffle kGray = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  static constexpr Shuffle kRgb = {0, 3, 1, 4, 2, 5, 0, 0, 6, 9, 7, 10, 8, 11, 0, 0};
  static constexpr Shuffle kRgba = {0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15};

  Bytes shuffle_;
  size_t advance_;
};

// From four rows of each channel to four channels of each row.
constexpr Shuffle kChannelsToRows = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};

template <class Sum, size_t kChannels>
void ConvolveChannels(const int16_t* transposed, ConvolvedColumns columns,
                      std::array<uint8_t*, kRowsAtOnce> rows) {
  constexpr size_t kPixelBytes = kChannels == 1 ? 1 : 4;
  constexpr size_t kPairLength = kPixelBytes * kLanes<int16_t>;
  const Ints half = Half(columns.format.bits);
  const Bytes to_rows = Opaque(hn::LoadU(d8, kChannelsToRows.data()));
  const WeightPair* weights = columns.weights;
  for (size_t column = 0; column < columns.count; ++column) {
    const int16_t* pair = transposed + columns.taps[column].first * kPairLength;
    const WeightPair* const end = weights + columns.taps[column].count * Sum::kParts;
    Sum red(half);
    Sum green(half);
    Sum blue(half);
    Sum alpha(half);
    do {
      const auto add = [&](Sum& sum, size_t channel) {
        if (channel < kChannels) sum.Add(hn::LoadU(d16, pair + channel * kLanes<int16_t>), weights);
      };
      add(red, 0);
      add(green, 1);
      add(blue, 2);
      add(alpha, 3);
      pair += kPairLength;
      weights += Sum::kParts;
    } while (weights != end);

    const Bytes bytes = Round(columns.format.bits, red, green, blue, alpha);
    // Row 0 comes last, since the rows that are not wanted are written in its place.
    HWY_UNROLL(4)
    for (size_t i = 1; i <= kRowsAtOnce; ++i) {
      const size_t row = kRowsAtOnce - i;
      if constexpr (kChannels == 1) {
        rows[row][column] = hn::ExtractLane(bytes, row);
      } else {
        const int32_t pixel = hn::ExtractLane(hn::BitCast(d32, hn::TableLookupBytes(bytes, to_rows)), row);
        hwy::CopyBytes<kPixelBytes>(&pixel, rows[row] + column * kPixelBytes);
      }
    }
  }
}

template <class Sum>
void ConvolveColumns(const int16_t* transposed, size_t channels, const ConvolvedColumns& columns,
                     const std::array<uint8_t*, kRowsAtOnce>& rows) {
  if (channels == 1) return ConvolveChannels<Sum, 1>(transposed, columns, rows);
  if (channels == 3) return ConvolveChannels<Sum, 3>(transposed, columns, rows);
  ConvolveChannels<Sum, 4>(transposed, columns, rows);
}

template <class Sum>
void ConvolveRows(const RowRing& ring, size_t bytes, TapPairs taps, const WeightPair* weights, int bits,
                  const int32_t* earlier_sums, int32_t* sums, uint8_t* to) {
  const Ints half = Half(bits);
  const size_t step = ring.step;
  const size_t ring_bytes = ring.capacity * step;
  const auto first = static_cast<size_t>(ring.row(size_t{2} * taps.first) - ring.data);
  const uint8_t* const data = ring.data;
  const WeightPair* const end = weights + taps.count * Sum::kParts;
  for (size_t at = 0; at < bytes; at += kVectorBytes) {
    const auto start = [&](size_t lane) {
      return Sum(earlier_sums == nullptr ? half : hn::LoadU(d32, earlier_sums + at + lane));
    };
    Sum a = start(0);
    Sum b = start(4);
    Sum c = start(8);
    Sum d = start(12);
    size_t row = first;
    for (const WeightPair* pair = weights; pair != end; pair += Sum::kParts) {
      const Bytes upper = hn::LoadU(d8, data + row + at);
      const Bytes lower = hn::LoadU(d8, data + row + step + at);
      const Bytes left = hn::InterleaveLower(d8, upper, lower);
      const Bytes right = hn::InterleaveUpper(d8, upper, lower);
      a.Add(WidenLower(left), pair);
      b.Add(WidenUpper(left), pair);
      c.Add(WidenLower(right), pair);
      d.Add(WidenUpper(right), pair);
      row += 2 * step;
      if (row == ring_bytes) row = 0;
    }
    if (sums == nullptr) {
      hn::StoreU(Round(bits, a, b, c, d), d8, to + at);
      continue;
    }
    hn::StoreU(a.total(), d32, sums + at);
    hn::StoreU(b.total(), d32, sums + at + 4);
    hn::StoreU(c.total(), d32, sums + at + 8);
    hn::StoreU(d.total(), d32, sums + at + 12);
  }
}

}  // namespace

void InterpolateRow(const uint8_t* upper, const uint8_t* lower, size_t pixel_bytes,
                    const LinearColumns& columns, WeightPair down, uint8_t* to) {
  if (pixel_bytes == 1) return InterpolateGrays(upper, lower, columns, down, to);
  if (pixel_bytes == 3) return InterpolateColours<3>(upper, lower, columns, down, to);
  InterpolateColours<4>(upper, lower, columns, down, to);
}

void HalveRow(const uint8_t* upper, const uint8_t* lower, size_t pixel_bytes, size_t count, uint8_t* to) {
  const PairLoader load_pairs(pixel_bytes);
  const Shorts half = Opaque(hn::Set(d16, 2));
  const Shorts low_bytes = Opaque(hn::Set(d16, 0xFF));
  const auto add_pairs = [&](const uint8_t* pixels) {
    const auto pairs = hn::BitCast(Tag<uint16_t>(), load_pairs(pixels));
    return hn::Add(hn::And(hn::BitCast(d16, pairs), low_bytes), hn::BitCast(d16, hn::ShiftRight<8>(pairs)));
  };
  constexpr hn::Half<Tag<uint8_t>> eight_bytes;
  const size_t advance = load_pairs.advance();
  const size_t steps = (2 * count * pixel_bytes + advance - 1) / advance;
  HWY_UNROLL(4)
  for (size_t i = 0; i < steps; ++i, upper += advance, lower += advance, to += kLanes<int16_t>) {
    const Shorts sums = hn::Add(add_pairs(upper), add_pairs(lower));
    hn::StoreU(hn::DemoteTo(eight_bytes, hn::ShiftRight<2>(hn::Add(sums, half))), eight_bytes, to);
  }
}

void PickPixels(const uint8_t* row, size_t pixel_bytes, const uint32_t* offsets, size_t count, uint8_t* to) {
  if (pixel_bytes == 1) {
    for (size_t i = 0; i < count; ++i) to[i] = row[offsets[i]];
  } else {
    for (size_t i = 0; i < count; ++i) hwy::CopyBytes<4>(row + offsets[i], to + 4 * i);
  }
}

// With each pair of bytes seen as one 16-bit lane, this transposes four rows of eight lanes.
void TransposeRows(const uint8_t* from, size_t step, size_t pixel_bytes, size_t count, int16_t* to) {
  const PairLoader load_pairs(pixel_bytes);
  const auto store = [&](Ints pairs) {
    hn::StoreU(WidenLower(hn::BitCast(d8, pairs)), d16, to);
    hn::StoreU(WidenUpper(hn::BitCast(d8, pairs)), d16, to + kLanes<int16_t>);
    to += 2 * kLanes<int16_t>;
  };
  const auto store_rows = [&](Shorts rows01, Shorts rows23) {
    store(hn::InterleaveLower(d32, hn::BitCast(d32, rows01), hn::BitCast(d32, rows23)));
    store(hn::InterleaveUpper(d32, hn::BitCast(d32, rows01), hn::BitCast(d32, rows23)));
  };
  for (size_t at = 0; at < count * pixel_bytes; at += load_pairs.advance()) {
    const auto load = [&](size_t row) { return hn::BitCast(d16, load_pairs(from + row * step + at)); };
    const Shorts row0 = load(0);
    const Shorts row1 = load(1);
    const Shorts row2 = load(2);
    const Shorts row3 = load(3);
    store_rows(hn::InterleaveLower(d16, row0, row1), hn::InterleaveLower(d16, row2, row3));
    store_rows(hn::InterleaveUpper(d16, row0, row1), hn::InterleaveUpper(d16, row2, row3));
  }
}

void ConvolveAcross(const int16_t* transposed, size_t channels, const ConvolvedColumns& columns, uint8_t* to,
                    size_t step, size_t rows) {
  std::array<uint8_t*, kRowsAtOnce> places;
  for (size_t row = 0; row < kRowsAtOnce; ++row) places[row] = row < rows ? to + row * step : to;
  const auto convolve = columns.format.split ? ConvolveColumns<SplitSum> : ConvolveColumns<WholeSum>;
  convolve(transposed, channels, columns, places);
}

void ConvolveDown(const RowRing& ring, size_t bytes, TapPairs taps, const WeightPair* weights,
                  WeightFormat format, const int32_t* earlier_sums, int32_t* sums, uint8_t* to) {
  const auto convolve = format.split ? ConvolveRows<SplitSum> : ConvolveRows<WholeSum>;
  convolve(ring, bytes, taps, weights, format.bits, earlier_sums, sums, to);
}

}  // namespace scanpad
