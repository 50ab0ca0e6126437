// The caller's side of a call: the arrays that live outside wasm memory, and the scratch that it provides.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/dims.h"
#include "core/dtype.h"
#include "core/status.h"
#include "host/workspace.h"
#include "kernels/copy.h"

namespace scanpad {

// A byte in wasm memory, or in one of the host's arrays.
struct ByteRef {
  // 0 for wasm memory. The host numbers its arrays from 1.
  uint32_t array = 0;
  uintptr_t offset = 0;

  static ByteRef At(const void* pointer) { return {0, reinterpret_cast<uintptr_t>(pointer)}; }

  [[nodiscard]] bool in_wasm() const { return array == 0; }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): in wasm memory, the offset is an address
  [[nodiscard]] uint8_t* pointer() const { return reinterpret_cast<uint8_t*>(offset); }
  ByteRef operator+(size_t bytes) const { return {array, offset + bytes}; }
};

// A tensor in one of the caller's arrays, or in wasm memory. 4-bit and 2-bit elements are still packed.
// `place` holds as many elements as `dims` describe.
struct Source {
  DType type = DType::kUnknown;
  DimsView dims;
  ByteRef place;
};

// Where the host wants a result.
struct Destination {
  // What `place` holds already: any bytes, the zeros of a new array, or the whole result, which Host::Open
  // has copied from `finished`.
  enum class Holds : uint8_t { kAnything, kZeros, kResult };

  ByteRef place;
  Holds holds = Holds::kAnything;
};

// The owner of the caller's arrays. In the wasm that is JavaScript, through JsHost.
class Host {
 public:
  // Copies a run of `bytes` for each step of `loop`. At least one of `to` and `from` is in an array of the
  // host's.
  virtual void Copy(ByteRef to, ByteRef from, size_t bytes, Loop loop) = 0;
  // Copy for two nested loops, neither of them empty. By default it is Copy along the longer one.
  virtual void CopyNested(ByteRef to, ByteRef from, size_t bytes, Loop inner, Loop outer) {
    if (outer.count > inner.count) std::swap(inner, outer);
    for (size_t i = 0; i < outer.count; ++i) Copy(to + i * outer.to, from + i * outer.from, bytes, inner);
  }

  // The host's fixed cost for each run that it copies, given as the number of bytes that could be copied into
  // a window and out again in that time. StreamPad has the host copy longer rows directly, with no window. At
  // 0, the host copies every row.
  [[nodiscard]] virtual size_t BreakEvenRowBytes() const { return size_t{7} << 10; }

  // Finds room for result number `index`. `finished`, unless null, is that result in wasm memory,
  // which the host may copy at once. No destination is written until all have been opened.
  virtual Status Open(size_t index, DType type, DimsView dims, const uint8_t* finished, Destination& out) = 0;

  virtual Workspace& workspace() = 0;

 protected:
  ~Host() = default;
};

}  // namespace scanpad
