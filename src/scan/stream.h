// Scans a tensor tile by tile. The input and the result may each be in wasm memory or in a host's array.
#pragma once

#include <cstdint>
#include <span>

#include "host/host.h"
#include "scan/kernels/scan.h"

namespace scanpad {

struct ScanConfig {
  const ScanOperation* operation = nullptr;
  bool exclusive = false;
  bool reverse = false;
  bool sequential = false;
  // Each scanned axis of the result is one longer than the input's, and starts with the initial value.
  bool include_initial = false;
  // A NaN leaves the running value as it is. Without `initial`, a maximum or minimum is NaN until the first
  // number: the maximum of [NaN, 2, NaN] is [NaN, 2, 2].
  bool skip_nan = false;
  // The type of the result, which the input is converted to first.
  DType type = DType::kUnknown;
  // The axes to scan, distinct and not negative. They are scanned in this order.
  std::span<const int64_t> axes;
  // The values that the scans start from, or null for the operation's identity. They are elements of `type`:
  // one, or with one axis one for each scan.
  const Source* initial = nullptr;
  // Null, or the bounds of segments along the one axis. They must have passed CheckOffsets.
  const Source* offsets = nullptr;
};

// The result, of `result_dims`, must not be empty. `to` may be `from.place` if the two are of one size,
// and may not overlap the initial values or the offsets.
void StreamScan(Host& host, const ScanConfig& config, const Source& from, DimsView result_dims, ByteRef to);

}  // namespace scanpad
