// Where expressions meet the scans and pads, which go through a tensor in an order of their own.
#pragma once

#include <array>

#include "lazy/expr.h"
#include "ops/op.h"

namespace scanpad {

struct StreamEnds {
  // The first input: this expression, or if it is null the elements at `from`.
  const LazyExpr* input;
  ByteRef from;
  // Unless null, an expression that the stream leads, and that is written in place of its result.
  const LazyExpr* follower;
  Destination to;
  // The stream has the workspace, so either expression needs kExprScratchBytes here.
  uint8_t* scratch;
};

// Runs the stream of `call`.
void StreamBetween(const Call& call, Host& host, DimsView result_dims, const StreamEnds& ends);

// The result of a scan, which cannot be read on demand. It leads instead: for each tile that it has
// finished, it has the expression that it is part of written, and can be read within that tile.
class ScanExpr final : public LazyExpr {
 public:
  // Keeps what it needs of `call`, and takes over the expression of `input`, its first input.
  ScanExpr(Host& host, const Call& call, LazyTensor& input, Buffer scratch);

  Elements Read(size_t first, size_t length, uint8_t* room, uint8_t* spare) const override;
  void Lead(const LazyExpr& whole, ByteRef to) const override;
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
