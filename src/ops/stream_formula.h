// Where formulas meet the scans and pads, which go through a tensor in an order of their own.
#pragma once

#include <array>

#include "ops/formula.h"
#include "ops/op.h"

namespace scanpad {

struct StreamEnds {
  // The first input: this formula, or if it is null the elements at `from`.
  const Formula* input;
  Place from;
  // Unless null, a formula that the stream leads, and that is written in place of its result.
  const Formula* follower;
  Destination to;
  // The stream has the workspace, so either formula needs kFormulaScratchBytes here.
  uint8_t* scratch;
};

// Runs the stream of `call`.
void StreamBetween(const Call& call, Host& host, DimsView result_dims, const StreamEnds& ends);

// The result of a scan, which cannot be read on demand. It leads instead: for each tile that it has
// finished, it has the formula that it is part of written, and can be read within that tile.
class ScanFormula final : public Formula {
 public:
  // Keeps what it needs of `call`, and takes over the formula of `input`, its first input.
  ScanFormula(Host& host, const Call& call, LazyTensor& input, Buffer scratch);

  Elements Read(size_t first, size_t length, uint8_t* room, uint8_t* spare) const override;
  void Lead(const Formula& whole, Place to) const override;
  // Makes `tile`, which starts at the position `first`, the one that is read.
  void Show(const uint8_t* tile, size_t first) const {
    tile_ = tile;
    tile_start_ = first;
  }

 private:
  LazyTensor input_;
  Tensor axis_;
  std::array<const Tensor*, 2> inputs_;
  std::array<const Tensor*, 2> attributes_;
  Call call_;
  Buffer scratch_;
  mutable const uint8_t* tile_ = nullptr;
  mutable size_t tile_start_ = 0;
};

}  // namespace scanpad
