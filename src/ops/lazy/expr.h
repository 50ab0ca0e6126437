// Lazy expressions: tensors whose elements are computed when they are read, a tile at a time. This is how
// nodes are fused. Cast, Sub, Div becomes the tree Div(Sub(Cast(x), mean), std), which makes one pass over
// memory and stores no whole intermediate.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/tensor.h"
#include "host/host.h"
#include "ops/kernels/elementwise.h"

namespace scanpad {

// The length of a tile. The few tiles that are live at once stay in the cache, and each is long enough to
// repay its virtual calls and its copy from the host.
inline constexpr size_t kTileElements = 2048;
// An operand that would take a tree past this many nodes is materialized instead. That bounds the depth of
// recursion, the scratch, and the number of tensors that a tree keeps alive.
inline constexpr size_t kMaxExprNodes = 20;
inline constexpr size_t kMaxConcatOperands = 6;

// LazyExpr::WriteStaged collects this much in the scratch before each copy to the destination.
inline constexpr size_t kStagingBytes = size_t{32} << 10;
// The staging buffer, plus a tile and two splats for each node, at 16 bytes an element (complex128).
inline constexpr size_t kExprScratchBytes =
    kStagingBytes + (kMaxExprNodes + kMaxConcatOperands) * (kTileElements + 2 * kSplatElements) * 16;

// The first cache-line-aligned offset after a tile of `bytes` at `tile`.
inline uint8_t* AfterTile(uint8_t* tile, size_t bytes) { return tile + (bytes + 63) / 64 * 64; }

struct StridedView;

// A node of an expression tree. It owns its operands, and keeps alive the buffers that it reads.
//
// Read and Write cannot fail. `first` and `length` count elements in row-major order. `scratch` is used like
// a stack: a node takes what it needs from the front, and passes the rest to its operands.
class LazyExpr {
 public:
  LazyExpr(Host& host, DType type, size_t count)
      : host(host), type(type), element_size(SizeOf(type)), count(count) {}
  LazyExpr(const LazyExpr&) = delete;
  LazyExpr& operator=(const LazyExpr&) = delete;
  virtual ~LazyExpr() = default;

  // Returns at most kTileElements elements. The result points to one of:
  //  - `out`, which has space for `length` elements;
  //  - the stored elements, if they are contiguous in wasm memory, so that nothing is copied;
  //  - a splat at `scratch`, if all are copies of one element and `length` is above kSplatElements.
  virtual Elements Read(size_t first, size_t length, uint8_t* out, uint8_t* scratch) const = 0;
  // Writes any number of elements to `to`. If `to` is in wasm memory, it also holds intermediate tiles, so it
  // must not overlap an operand.
  virtual void Write(size_t first, size_t length, ByteRef to, uint8_t* scratch) const;
  // Like Write, but computes each chunk in the scratch first. So `to` may be an operand's buffer, if element
  // i of the result depends on no other element of that operand than element i.
  void WriteStaged(size_t first, size_t length, ByteRef to, uint8_t* scratch) const;
  // If this expression is a strided view of stored elements, and stays one when it is reshaped to `dims`,
  // sets `view` and returns true. That lets a Transpose of a Slice become a single view.
  virtual bool AsView(DimsView /*dims*/, StridedView& /*view*/) const { return false; }

  // Writes every element, with the host's workspace as scratch.
  void WriteAll(ByteRef to) const;
  // Implements Read for a tile whose elements are all `element`.
  Elements ReadSplat(const uint8_t* element, size_t length, uint8_t* out, uint8_t* scratch) const;

  Host& host;
  DType type;
  size_t element_size;
  size_t count;
  // The number of nodes in the tree that has this node as its root.
  size_t node_count = 1;
  // If not 0, an operand is a view whose rows have this length and can be read without a copy. Write then
  // ends its tiles at the multiples of `row_length`.
  size_t row_length = 0;
  // Whether reading one tile would use a few bytes from each of very many cache lines, as in a large
  // transpose. Such an expression is faster when it is materialized in one call.
  bool has_poor_locality = false;
};

using ExprPtr = std::unique_ptr<LazyExpr>;

// A tensor whose elements are given by `expr` if that is set, or else are at `host_array` if that is in one
// of the host's arrays, or else are in `tensor.buffer`.
struct LazyTensor {
  Tensor tensor;
  ByteRef host_array;
  ExprPtr expr;

  [[nodiscard]] bool is_materialized() const { return host_array.in_wasm() && expr == nullptr; }
  // Where the elements are. Only for a tensor without an `expr`.
  [[nodiscard]] ByteRef location() const {
    return host_array.in_wasm() ? ByteRef::At(tensor.data()) : host_array;
  }
  // Puts the elements in `tensor.buffer`. If that is already set, it is an operand's buffer that is being
  // reused.
  Status Materialize(Host& host);
};

}  // namespace scanpad
