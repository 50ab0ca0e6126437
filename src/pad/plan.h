// From a list of pads and axes to the amounts and dims of a Pad.
#pragma once

#include <array>

#include "core/operands.h"
#include "pad/stream.h"

namespace scanpad {

struct PadPlan {
  // `pads` lists all the begins and then all the ends, for the normalised `axes`. A dim is unknown
  // where the input's dim or its pads are.
  Status Make(PadMode mode, DimsView input_dims, const IntList& pads, const IntList& axes);

  [[nodiscard]] std::span<const PadAmounts> amounts() const { return {amounts_.data(), rank_}; }
  [[nodiscard]] DimsView dims() const { return {dims_.data(), rank_}; }

 private:
  std::array<PadAmounts, kMaxRank> amounts_;
  std::array<int64_t, kMaxRank> dims_;
  size_t rank_ = 0;
};

}  // namespace scanpad
