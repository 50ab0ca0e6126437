// How a scan divides the workspace, and how elements get there.
#pragma once

#include <array>
#include <cstdint>

#include "host/host.h"

namespace scanpad {

struct ScanScratch {
  static constexpr size_t kOffsetsAtOnce = 2048;

  // A tile of accumulators.
  Window work;
  // Elements on their way in or out, where their type is not the accumulator's.
  Window narrow;
  // The input of a tile, where it cannot share `work` with the result.
  Window input;
  // The state of the scans along the outermost scanned axis.
  std::array<uint8_t, 2 * kWindowBytes> carry;
  // The carry of the scans along any other axis. If only one axis is scanned, it holds a tile's initial
  // values instead.
  Window spare;
  std::array<int64_t, kOffsetsAtOnce> offsets;
  // The bounds of a tile's segments, and room to write one more.
  std::array<uint32_t, kWindowBytes / sizeof(uint32_t) + 2> cuts;
};

// Elements [first, first + count) of `source` as `type`. They are copied to `room` unless they are in wasm
// memory and of that type already. They must fit in a window, in either type.
const uint8_t* LoadElements(Host& host, const Source& source, size_t first, size_t count, DType type,
                            void* room);

}  // namespace scanpad
