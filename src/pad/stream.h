// Pads a tensor tile by tile. The input and the result may each be in wasm memory or in a host's array.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "core/limits.h"
#include "core/shared.h"
#include "core/unreachable.h"
#include "host/host.h"

namespace scanpad {

enum class PadMode : uint8_t { kConstant, kReflect, kEdge, kWrap, kSymmetric };

constexpr const char* NameOf(PadMode mode) {
  switch (mode) {
    case PadMode::kConstant: return "constant";
    case PadMode::kReflect: return "reflect";
    case PadMode::kEdge: return "edge";
    case PadMode::kWrap: return "wrap";
    case PadMode::kSymmetric: return "symmetric";
  }
  Unreachable();
}

// What is added to each end of an axis. A negative amount crops, and cropping comes first.
struct PadAmounts {
  int64_t before;
  int64_t after;

  // How much of an axis of `length` the crops leave.
  [[nodiscard]] int64_t Kept(int64_t length) const {
    const int64_t front = std::clamp<int64_t>(before, -length, 0);
    return std::max<int64_t>(length + front + std::clamp<int64_t>(after, -length, 0), 0);
  }
};

struct PadConfig {
  PadMode mode = PadMode::kConstant;
  // One for each axis of the input.
  std::span<const PadAmounts> amounts;
  // The fill value of constant mode: one element, or one for each index of an unpadded last axis. Empty for
  // all bits zero.
  std::span<const uint8_t> fill;
  // In place of `fill`: a 1-D list that is longer than a window. It is copied from where it lies.
  const Source* long_fill = nullptr;
};

struct PadScratch {
  // A band of the input and of the result, if those are in the host's arrays.
  Window input;
  Window result;
  // The fill value, repeated.
  Window fills;
  // StreamPad does not touch these three. Its caller may keep PadConfig::fill in `fill`, and WideningHost
  // converts the input from `unconverted` to `converted`.
  Window fill;
  Window unconverted;
  Window converted;
};

// The result, of `result_dims`, must not be empty, and only constant mode may extend an axis of
// which nothing is kept. Packed types must have been unpacked.
SCANPAD_SHARED void StreamPad(Host& host, const PadConfig& config, const Source& from, DimsView result_dims,
                              const Destination& to);

}  // namespace scanpad
