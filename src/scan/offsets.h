// The offsets that cut a scanned axis into segments. However many they are, they pass through the workspace.
#pragma once

#include <cstdint>
#include <span>

#include "host/host.h"

namespace scanpad {

// Refuses all but a list of integers that starts at 0, never decreases and ends at `length`.
Status CheckOffsets(Host& host, const Source& offsets, int64_t length);

class OffsetReader {
 public:
  OffsetReader(Host& host, const Source& offsets) : host_(host), offsets_(offsets) {}

  // The next few offsets, or none at the end.
  std::span<const int64_t> Read();

  // Takes the next segments that have at most `max_rows` rows together, or else one that is longer. Writes
  // their bounds to `cuts`, counted from the first and without the empty ones, and returns the number of
  // non-empty segments: 0 at the end. Offsets [0, 3, 3, 7, 9] with `max_rows` 7 give cuts [0, 3, 7], then [0,
  // 2].
  size_t NextSegments(size_t max_rows, uint32_t* cuts);

 private:
  Host& host_;
  const Source& offsets_;
  size_t read_ = 0;
  std::span<const int64_t> pending_;
  uint32_t rows_taken_ = 0;
};

}  // namespace scanpad
