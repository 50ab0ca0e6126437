// The leaf of an expression tree: elements that are already stored.
#pragma once

#include "host/transfer.h"
#include "ops/lazy/expr.h"

namespace scanpad {

class StoredExpr final : public LazyExpr {
 public:
  // The elements are in `host_array` if that is one of the host's, and otherwise in `tensor`. With
  // `is_splat`, the expression is `count` copies of the first element of `tensor`.
  StoredExpr(Host& host, const Tensor& tensor, size_t count, ByteRef host_array, bool is_splat)
      : LazyExpr(host, tensor.type, count),
        buffer_(tensor.buffer),
        location_(host_array.in_wasm() ? ByteRef::At(tensor.data()) : host_array),
        is_splat_(is_splat) {}

  Elements Read(size_t first, size_t length, uint8_t* out, uint8_t* scratch) const override {
    if (is_splat_) return ReadSplat(location_.pointer(), length, out, scratch);
    if (location_.in_wasm()) return location_.pointer() + first * element_size;
    host.Copy(ByteRef::At(out), location_ + first * element_size, length * element_size, {});
    return out;
  }

  void Write(size_t first, size_t length, ByteRef to, uint8_t* scratch) const override {
    if (is_splat_) return LazyExpr::Write(first, length, to, scratch);
    Transfer(host, to, location_ + first * element_size, length * element_size);
  }

 private:
  // Keeps the elements alive.
  Buffer buffer_;
  ByteRef location_;
  bool is_splat_;
};

}  // namespace scanpad
