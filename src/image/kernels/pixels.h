// The arithmetic of padImage: (x * scale - mean) / std, and quicker ways to get the same bits for 8-bit
// pixels.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/rearrange.h"

namespace scanpad {

// The constants of (x * scale - mean) / std. Element i takes those at index i % period.
struct Normalisation {
  // Each list repeats its first kOverhang entries after its `period`, so a vector may be loaded at any index.
  static constexpr size_t kOverhang = 3;

  const double* scale;
  const double* mean;
  // Null if all are 1.
  const double* std;
  size_t period;
};

// out[i] = (in[i] * scale - mean) / std, with each step in float64. `out` may be `in`.
void Normalise(const float* in, float* out, size_t count, const Normalisation& by);
void Normalise(const double* in, double* out, size_t count, const Normalisation& by);

// out[i] = in[i * stride], exactly, or normalised unless `by` is null. `by->period` must be 1.
void PickFloats(const float* in, size_t stride, float* out, size_t count, const Normalisation* by);
void PickFloats(const uint16_t* in, size_t stride, float* out, size_t count, const Normalisation* by);

// At each step of `loop`, reads a byte and writes that entry of `table`. An entry has 2, 4 or 8 bytes.
void LookUp(uint8_t* to, const uint8_t* from, const uint8_t* table, size_t entry_bytes, Loop loop);

// Four straight lines, one for each lane, with their constants split in two. x * slope + offset is computed
// as (x * slope_high + offset_high) + (x * slope_low + offset_low). The high parts are so short that for a
// byte x their sum is exact in float32. So the result is good to about 40 bits before its one rounding, and
// nearly always has the bits that float64 would give.
struct SplitLines {
  static constexpr size_t kLanes = 4;

  void Set(size_t lane, double slope, double offset);

  std::array<float, kLanes> slope_high;
  std::array<float, kLanes> slope_low;
  std::array<float, kLanes> offset_high;
  std::array<float, kLanes> offset_low;
};

// At each step of `loop`, shuffles 16 bytes by `pattern.sources`, which must leave one byte x in each 32-bit
// lane, and writes the four floats x * slope + offset by that lane's entry in `lines`.
void BytesToFloats(uint8_t* to, const uint8_t* from, const BytePattern& pattern, const SplitLines& lines,
                   Loop loop);

// BytesToFloats for channel 0, 1 or 2 of `count` adjacent vectors of RGBA pixels. With a mask in place of the
// shuffle, a letterbox takes a sixth less time.
void RgbaToFloats(uint8_t* to, const uint8_t* from, size_t channel, const SplitLines& lines, size_t count);

// Whether `count` vectors of 16 bytes are equal. The C library's memcmp goes a word at a time.
bool SameVectors(const uint8_t* first, const uint8_t* second, size_t count);

}  // namespace scanpad
