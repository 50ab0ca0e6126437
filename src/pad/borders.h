// The borders of one padded axis, written from what is already in the result.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/shared.h"
#include "host/host.h"
#include "pad/stream.h"

namespace scanpad {

// A padded axis, or several unpadded ones merged. A step is one index along it, with all the axes after it.
struct PaddedAxis {
  static PaddedAxis Of(PadAmounts amounts, int64_t length, size_t in_step, size_t out_step) {
    return {.cropped = static_cast<size_t>(-std::min<int64_t>(amounts.before, 0)),
            .before = static_cast<size_t>(std::max<int64_t>(amounts.before, 0)),
            .kept = static_cast<size_t>(amounts.Kept(length)),
            .after = static_cast<size_t>(std::max<int64_t>(amounts.after, 0)),
            .in_step = in_step,
            .out_step = out_step};
  }

  // In steps: what is cropped from the input's start, and the three parts of the result.
  size_t cropped;
  size_t before;
  size_t kept;
  size_t after;
  // The bytes of one step, in the input and in the result.
  size_t in_step;
  size_t out_step;
};

class Borders {
 public:
  // In edge mode, up to this many steps of a border are copied one by one. The rest is written by copies that
  // double in length.
  static constexpr size_t kMaxSingleEdgeSteps = 64;

  SCANPAD_SHARED Borders(Host& host, const PadConfig& config, const Destination& result);

  // Writes both borders of slabs of `axis` whose kept part is written: the one at `slab`, and one at each
  // further step of `slabs`. A slab is the whole axis with all the axes after it.
  SCANPAD_SHARED void Write(const PaddedAxis& axis, ByteRef slab, Loop slabs);

  // Writes the fill value over `bytes` at each step of `runs`.
  SCANPAD_SHARED void Fill(ByteRef to, size_t bytes, Loop runs);

 private:
  // Copies `count` steps of `step` bytes in reverse order: `to` gets the step at `last`, and so on backwards.
  void Mirror(ByteRef to, ByteRef last, size_t step, size_t count, Loop slabs);
  // Writes the border after the kept part if `forwards`, and otherwise the one before. Not for constant mode.
  void Extend(const PaddedAxis& axis, ByteRef slab, Loop slabs, bool forwards);
  // The fill value, repeated to `bytes` if a window holds that many.
  std::span<const uint8_t> RepeatedFill(size_t bytes);

  Host& host_;
  PadMode mode_;
  std::span<const uint8_t> fill_;
  const Source* long_fill_;
  // If the fill value is zero and the result is a new array of zeros, that array's number, and Fill skips it.
  // Otherwise 0.
  uint32_t zeroed_array_ = 0;
  size_t repeated_bytes_ = 0;
};

}  // namespace scanpad
