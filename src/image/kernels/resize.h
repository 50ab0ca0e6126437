// The fixed-point arithmetic that resizes 8-bit pictures: OpenCV's interpolation, the two passes of Pillow
// and torch, and picking the nearest pixel.
//
// Pixels have 1, 3 or 4 bytes. A kernel that works across a row turns pixels of 3 bytes into pixels of 4,
// whose last byte means nothing. The kernels work on whole vectors, so they may read and write up to 16 bytes
// past the last pixel of a row.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace scanpad {

// The weights of two neighbouring pixels, which one 16-bit dot product applies.
using WeightPair = std::array<int16_t, 2>;

// OpenCV's INTER_LINEAR, whose weights are in 2048ths.

inline constexpr int kLinearOne = 2048;

struct LinearColumns {
  // For each output pixel, the byte offset in a row of its left neighbour, and the weights of both
  // neighbours. The lists must hold valid entries up to a multiple of kGroup.
  static constexpr size_t kGroup = 4;

  const uint32_t* offsets;
  const WeightPair* weights;
  size_t count;
};

// Writes one output row from the two rows around it. In each channel, across each of those rows,
// r = (left * weights[0] + right * weights[1]) >> 4, and the output is
// ((r_upper * down[0] >> 16) + (r_lower * down[1] >> 16) + 2) >> 2.
void InterpolateRow(const uint8_t* upper, const uint8_t* lower, size_t pixel_bytes,
                    const LinearColumns& columns, WeightPair down, uint8_t* to);

// What InterpolateRow comes to when both sides are halved: each of `count` outputs is
// (sum of a block of 2 x 2 pixels + 2) >> 2.
void HalveRow(const uint8_t* upper, const uint8_t* lower, size_t pixel_bytes, size_t count, uint8_t* to);

// Copies the pixel at each of `count` byte offsets in `row`.
void PickPixels(const uint8_t* row, size_t pixel_bytes, const uint32_t* offsets, size_t count, uint8_t* to);

// The convolution of Pillow and torch. Each pass gives (sum of pixel * weight + 2^(bits - 1)) >> bits,
// clamped to a byte.

// How a pass keeps its weights, which are in units of 2^-bits.
struct WeightFormat {
  static constexpr int kMaxBits = 22;
  static constexpr int kLowBits = 11;

  // How many WeightPairs hold the weights of two neighbouring pixels.
  [[nodiscard]] size_t parts() const { return split ? 2 : 1; }

  // Stores the weight of pixel `index` in a list.
  void Set(WeightPair* weights, size_t index, int32_t weight) const {
    WeightPair* const pair = weights + index / 2 * parts();
    pair[0][index % 2] = static_cast<int16_t>(split ? weight >> kLowBits : weight);
    if (split) pair[1][index % 2] = static_cast<int16_t>(weight & ((1 << kLowBits) - 1));
  }

  int bits;
  // Pillow's weights are too long for 16 bits, so each is split into high * 2^kLowBits + low. A pair of high
  // parts is followed by the pair of low parts. `bits` is then kMaxBits.
  bool split;
};

// The pixels that one output reads, counted in pairs: pair 3 is pixels 6 and 7. It has weights for each pair,
// in which a pixel that it does not need has the weight 0.
struct TapPairs {
  uint32_t first;
  uint32_t count;
};

// The pass across takes this many rows at once, one in each 32-bit lane. So no lane is spent on an unused
// alpha, and no sum has to be added up across a vector.
inline constexpr size_t kRowsAtOnce = 4;

// How many int16_t TransposeRows writes for rows of `count` pixels.
constexpr size_t TransposedLength(size_t pixel_bytes, size_t count) {
  return (count + 16) * kRowsAtOnce * (pixel_bytes == 1 ? 1 : 4);
}

// Rearranges `count` pixels of kRowsAtOnce rows, `step` bytes apart, for ConvolveAcross. For each pair of
// pixels and each of its 1 or 4 channels, `to` gets a vector with the pair's two values in row 0, then in row
// 1, and so on.
void TransposeRows(const uint8_t* from, size_t step, size_t pixel_bytes, size_t count, int16_t* to);

struct ConvolvedColumns {
  const TapPairs* taps;
  // The weights of each output pixel in turn: those of `taps[i].count` pairs for pixel i.
  const WeightPair* weights;
  WeightFormat format;
  size_t count;
};

// Writes the first `rows` of the kRowsAtOnce output rows, `step` bytes apart. `channels` is 1, 3 or 4, and
// with 3 the input's fourth is ignored.
void ConvolveAcross(const int16_t* transposed, size_t channels, const ConvolvedColumns& columns, uint8_t* to,
                    size_t step, size_t rows);

// A ring buffer of rows. Row i is at data + (i % capacity) * step, and `capacity` is a power of two above 1.
struct RowRing {
  uint8_t* data;
  size_t step;
  size_t capacity;

  [[nodiscard]] uint8_t* row(size_t index) const { return data + (index & (capacity - 1)) * step; }
};

// Writes `bytes` of one output row, from the pairs of rows that `taps` names. An output that reads more rows
// than the ring holds takes several calls. Every call but the last writes its partial sums to `sums` and
// nothing to `to`, and every call but the first starts from `earlier_sums`. Otherwise those two are null.
// They hold one sum for each of `bytes`, rounded up to a multiple of 16.
void ConvolveDown(const RowRing& ring, size_t bytes, TapPairs taps, const WeightPair* weights,
                  WeightFormat format, const int32_t* earlier_sums, int32_t* sums, uint8_t* to);

}  // namespace scanpad
