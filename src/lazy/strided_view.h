// A tensor read with other steps: the one expression behind Slice, Transpose and broadcasting.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/limits.h"
#include "lazy/expr.h"

namespace scanpad {

struct StridedView {
  // Views a tensor that is not empty as it is, with its elements at `place`.
  void Set(const Tensor& tensor, ByteRef place);
  // Turns a view of `dims` into one of `broadcast_dims`.
  void Broadcast(DimsView dims, DimsView broadcast_dims);

  ByteRef first;
  // Keeps the elements alive, where they are ours.
  Buffer buffer;
  // In bytes, for each axis.
  std::array<ptrdiff_t, kMaxRank> steps;
};

class ViewExpr final : public LazyExpr {
 public:
  ViewExpr(Host& host, DType type, DimsView dims, const StridedView& view);

  Elements Read(size_t first, size_t length, uint8_t* room, uint8_t* spare) const override;
  void Write(size_t first, size_t length, ByteRef to, uint8_t* spare) const override;
  bool AsView(DimsView dims, StridedView& view) const override;

  // How many separate stretches of memory it reads.
  [[nodiscard]] size_t runs() const { return count * size / run_bytes_; }

 private:
  // Copies `bytes` from the byte `at` on, of what the innermost `depth` loops make from `from`.
  void CopyPart(ByteRef to, ByteRef from, size_t depth, size_t at, size_t bytes) const;

  ByteRef first_;
  Buffer buffer_;
  size_t run_bytes_;
  // Around the run, from the innermost out. Axes that step evenly into each other are one loop.
  std::array<Loop, kMaxRank> loops_;
  size_t depth_ = 0;
  // Whether the innermost loop repeats one element.
  bool holds_;
};

}  // namespace scanpad
