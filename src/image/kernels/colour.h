// Changes to the colours of 8-bit pixels, each with the rounding of Pillow's `convert`.
//
// These kernels work on whole vectors. They may read and write up to 16 bytes past their last pixel.
#pragma once

#include <cstddef>
#include <cstdint>

namespace scanpad {

// Writes (19595 * R + 38470 * G + 7471 * B + 32768) >> 16 for each of `count` pixels of 3 or 4 bytes. A pixel
// of 2 bytes is gray and alpha, and gives its gray. `blue_first` is for BGR and BGRA.
void ToGray(const uint8_t* from, size_t pixel_bytes, bool blue_first, size_t count, uint8_t* to);

// Multiplies the colours of `count` RGBA pixels by alpha / 255, rounding to the nearest.
void Premultiply(uint8_t* pixels, size_t count);

// Multiplies the colours of `count` RGBA pixels by 255 / alpha, rounding down and stopping at 255. A pixel
// whose alpha is 0 stays as it is.
void Unpremultiply(uint8_t* pixels, size_t count);

}  // namespace scanpad
