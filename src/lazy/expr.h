// Elements that are computed when they are read, a tile at a time. A chain of operators then makes one
// pass over memory, and has no whole intermediate.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/tensor.h"
#include "kernels/elementwise.h"
#include "stream/host.h"

namespace scanpad {

// The few tiles that an expression needs at once should stay in the first cache, so it takes half as many
// elements at a time if any part of it has wide ones.
inline constexpr size_t kTileElements = 2048;
// An expression of more parts than this is not made part of another. That bounds the depth of its calls,
// its scratch and the tensors that it keeps alive.
inline constexpr size_t kMostParts = 20;
inline constexpr size_t kMostOperands = 6;

// A result for the host is gathered in pieces of this size.
inline constexpr size_t kOutgoingBytes = size_t{32} << 10;
// That piece, and for each part a tile and two repeated elements, of the widest type.
inline constexpr size_t kExprScratchBytes =
    kOutgoingBytes + (kMostParts + kMostOperands) * (kTileElements + 2 * kRepeatedElements) * 16;

// Where the scratch goes on after a tile of `bytes`.
inline uint8_t* AfterTile(uint8_t* tile, size_t bytes) { return tile + (bytes + 63) / 64 * 64; }

struct StridedView;

// A tree, which owns its operands and keeps alive the buffers that it reads. Using it cannot fail, and
// overwrites the scratch from `spare` on. Positions count elements, in row-major order.
class LazyExpr {
 public:
  LazyExpr(Host& host, DType type, size_t count) : host(host), type(type), size(SizeOf(type)), count(count) {}
  LazyExpr(const LazyExpr&) = delete;
  LazyExpr& operator=(const LazyExpr&) = delete;
  virtual ~LazyExpr() = default;

  // At most a tile. The elements are put in `room`, unless they lie side by side in our memory already. If
  // they are more than kRepeatedElements and all one element, that may be put at `spare` instead.
  virtual Elements Read(size_t first, size_t length, uint8_t* room, uint8_t* spare) const = 0;
  // Any number of elements. In our memory, `to` is also room for operands, so it must not hold one.
  virtual void Write(size_t first, size_t length, ByteRef to, uint8_t* spare) const;
  // The same by way of the scratch, so `to` may hold an operand that is read in step with the result.
  void WriteByPieces(size_t first, size_t length, ByteRef to, uint8_t* spare) const;
  // Whether it only moves stored elements, in a way that `view` can give for a tensor of `dims`.
  virtual bool AsView(DimsView /*dims*/, StridedView& /*view*/) const { return false; }

  // Writes all of it, in the host's workspace.
  void WriteAll(ByteRef to) const;
  // What Read gives where the tile is `element` over and over.
  Elements Repeating(const uint8_t* element, size_t length, uint8_t* room, uint8_t* spare) const;

  Host& host;
  DType type;
  size_t size;
  size_t count;
  size_t parts = 1;
  bool has_wide_part = size > 4;
  // Unless 0, a tile that crosses no multiple of this has operands that need no copy.
  size_t stretch = 0;
  // A tile would use a little of very many cache lines, so it should be written whole, in our memory.
  bool scattered = false;
};

using ExprPtr = std::unique_ptr<LazyExpr>;

// A tensor whose elements are in its buffer, or in an array of the host's, or given by an expression.
struct LazyTensor {
  Tensor tensor;
  ByteRef outside;
  ExprPtr expr;

  [[nodiscard]] bool is_here() const { return outside.in_wasm() && expr == nullptr; }
  // Unless it has an expression.
  [[nodiscard]] ByteRef place() const { return outside.in_wasm() ? ByteRef::At(tensor.data()) : outside; }
  // Puts the elements in its buffer, which is allocated unless it has taken over an operand's.
  Status Materialize(Host& host);
};

}  // namespace scanpad
