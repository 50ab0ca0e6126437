// Scans from one place to another, tile by tile.
#pragma once

#include <cstdint>
#include <span>

#include "kernels/scan.h"
#include "stream/host.h"

namespace scanpad {

struct ScanConfig {
  const ScanOperation* operation = nullptr;
  bool exclusive = false;
  bool reverse = false;
  bool sequential = false;
  // Each scanned axis of the result is one longer than the input's, and starts with the initial value.
  bool include_initial = false;
  // The type of the result, which the input is converted to first.
  DType type = DType::kUnknown;
  // Distinct and normalised. They are scanned in this order.
  std::span<const int64_t> axes;
  // One element of `type`, or null for the operation's identity.
  const uint8_t* initial = nullptr;
};

// The result, of `result_dims`, must not be empty. `to` may be `from.place` if the two are of one size.
void StreamScan(Host& host, const ScanConfig& config, const Source& from, DimsView result_dims, Place to);

}  // namespace scanpad
