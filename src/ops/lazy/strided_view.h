// Strided views of stored elements, as in NumPy. They implement Slice, Transpose, Expand and broadcasting.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/limits.h"
#include "ops/lazy/expr.h"

namespace scanpad {

struct StridedView {
  // Makes this a row-major view of all of `tensor`, which is not empty and has its elements at `location`.
  void Set(const Tensor& tensor, ByteRef location);
  // Turns a view of `dims` into one of `broadcast_dims`, by giving each added or repeated axis a step of 0.
  void Broadcast(DimsView dims, DimsView broadcast_dims);

  ByteRef first;
  // Keeps the elements alive, if they are in wasm memory.
  Buffer buffer;
  // The stride of each axis, in bytes.
  std::array<ptrdiff_t, kMaxRank> steps;
};

// A view, simplified to nested loops around one contiguous run of bytes. For example, x[:, 1:4] of a float32
// [10, 8] is a run of 12 bytes inside one loop of 10 steps, each of which moves the source by 32 bytes.
class ViewExpr final : public LazyExpr {
 public:
  ViewExpr(Host& host, DType type, DimsView dims, const StridedView& view);

  Elements Read(size_t first, size_t length, uint8_t* out, uint8_t* scratch) const override;
  void Write(size_t first, size_t length, ByteRef to, uint8_t* scratch) const override;
  bool AsView(DimsView dims, StridedView& view) const override;

  // How many contiguous runs the view consists of.
  [[nodiscard]] size_t runs() const { return count * element_size / run_bytes_; }

 private:
  // The innermost `depth` loops, starting at `from`, produce a sequence of bytes. This copies the range [at,
  // at + bytes) of that sequence to `to`.
  void CopyPart(ByteRef to, ByteRef from, size_t depth, size_t at, size_t bytes) const;

  ByteRef first_;
  Buffer buffer_;
  size_t run_bytes_;
  // From the innermost out. Two axes are merged into one loop where the outer one's stride is the inner one's
  // stride times its length.
  std::array<Loop, kMaxRank> loops_;
  size_t depth_ = 0;
  // Whether the innermost loop repeats one element, as when [n, 1] is broadcast to [n, m].
  bool rows_are_splats_;
};

}  // namespace scanpad
