// Shuffling bytes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/shared.h"
#include "kernels/copy.h"

namespace scanpad {

// How 16 bytes are made from 16 others.
struct BytePattern {
  static constexpr size_t kBytes = 16;
  static constexpr uint8_t kConstant = 0x80;
  using Sources = std::array<uint8_t, kBytes>;

  // For each output byte: the index of the input byte to copy, or kConstant.
  Sources sources;
  // The output bytes whose source is kConstant. The other entries must be zero.
  std::array<uint8_t, kBytes> constants;
};

// Reads and writes 16 bytes at each step of `loop`, in order. If `loop.to` is below 16, each write overwrites
// the end of the one before.
SCANPAD_SHARED void Rearrange(uint8_t* to, const uint8_t* from, const BytePattern& pattern, Loop loop);

// Rearrange from two inputs. Where `pattern` gives zero, `far` may pick one of the 16 bytes at `from + gap`.
SCANPAD_SHARED void RearrangeTwo(uint8_t* to, const uint8_t* from, const BytePattern& pattern, size_t gap,
                                 const BytePattern::Sources& far, Loop loop);

}  // namespace scanpad
