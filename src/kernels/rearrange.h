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

  // The index of the byte to copy, or kConstant.
  Sources sources;
  // Zero where a byte is copied.
  std::array<uint8_t, kBytes> constants;
};

// Reads and writes 16 bytes at each step of `loop`, in order, so a write may be partly overwritten.
SCANPAD_SHARED void Rearrange(uint8_t* to, const uint8_t* from, const BytePattern& pattern, Loop loop);

// Rearrange from two inputs. Where `pattern` gives zero, `far` may pick one of the 16 bytes at `from + gap`.
SCANPAD_SHARED void RearrangeTwo(uint8_t* to, const uint8_t* from, const BytePattern& pattern, size_t gap,
                                 const BytePattern::Sources& far, Loop loop);

}  // namespace scanpad
