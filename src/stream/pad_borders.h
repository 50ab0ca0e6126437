// The borders of one padded axis, written from what is already in the result.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "stream/host.h"
#include "stream/pad_stream.h"

namespace scanpad {

// An axis after its untouched neighbours are merged. Lengths count steps, and steps count bytes.
struct PaddedAxis {
  static PaddedAxis Of(PadAmounts amounts, int64_t length, size_t in_step, size_t out_step) {
    return {.cropped = static_cast<size_t>(-std::min<int64_t>(amounts.before, 0)),
            .before = static_cast<size_t>(std::max<int64_t>(amounts.before, 0)),
            .kept = static_cast<size_t>(amounts.Kept(length)),
            .after = static_cast<size_t>(std::max<int64_t>(amounts.after, 0)),
            .in_step = in_step,
            .out_step = out_step};
  }

  size_t cropped;
  size_t before;
  size_t kept;
  size_t after;
  size_t in_step;
  size_t out_step;
};

class Borders {
 public:
  Borders(Host& host, const PadConfig& config, const Destination& result);

  // Completes slabs of `axis` whose kept part is written: the one at `slab`, and one at each further
  // step of `slabs`.
  void Write(const PaddedAxis& axis, ByteRef slab, Loop slabs);

  // Writes the fill value over `bytes` at each step of `runs`.
  void Fill(ByteRef to, size_t bytes, Loop runs);

 private:
  // Writes `count` steps from `to` on, which are those from `last` back.
  void Mirror(ByteRef to, ByteRef last, size_t step, size_t count, Loop slabs);
  void Extend(const PaddedAxis& axis, ByteRef slab, Loop slabs, bool forwards);
  // The fill value, repeated to `bytes` if a window holds that many.
  std::span<const uint8_t> RepeatedFill(size_t bytes);

  Host& host_;
  PadMode mode_;
  std::span<const uint8_t> fill_;
  const Source* long_fill_;
  // The array that needs no filling because it is all zeros, as the fill value is; or 0.
  uint32_t filled_array_ = 0;
  size_t repeated_bytes_ = 0;
};

}  // namespace scanpad
