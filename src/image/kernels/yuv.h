// From YUV to RGB, in the fixed-point arithmetic of OpenCV's cvtColor.
#pragma once

#include <cstddef>
#include <cstdint>

namespace scanpad {

// With u and v less 128, and t = max(Y - black, 0) * luma + 2^(kBits - 1), the colours are t + red_v * v,
// t + green_u * u + green_v * v and t + blue_u * u, each shifted right by kBits and clamped to a byte.
struct YuvWeights {
  static constexpr int kBits = 20;

  uint8_t black;
  int32_t luma;
  int32_t red_v;
  int32_t green_u;
  int32_t green_v;
  int32_t blue_u;
};

// The samples of a row. Pixels 2 * i and 2 * i + 1 share the chroma at index i * chroma_step.
struct YuvSamples {
  const uint8_t* y;
  const uint8_t* u;
  const uint8_t* v;
  // 1, or 2 if u and v alternate in one plane.
  size_t chroma_step;
};

// Writes `count` pixels of 4 bytes: R, G, B and one that means nothing. It may read and write up to 16 bytes
// past the last sample and the last pixel.
void YuvToRgb(const YuvSamples& from, const YuvWeights& weights, size_t count, uint8_t* to);

}  // namespace scanpad
