// The caller's side of a call: the arrays that live outside our memory, and the scratch that it provides.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/dims.h"
#include "core/dtype.h"
#include "core/status.h"
#include "kernels/copy.h"
#include "stream/workspace.h"

namespace scanpad {

// A byte in our own memory, or in one of the host's arrays.
struct ByteRef {
  // 0 for our own memory. The host numbers its arrays from 1.
  uint32_t array = 0;
  uintptr_t offset = 0;

  static ByteRef At(const void* pointer) { return {0, reinterpret_cast<uintptr_t>(pointer)}; }

  [[nodiscard]] bool in_wasm() const { return array == 0; }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): in our own memory, the offset is an address
  [[nodiscard]] uint8_t* pointer() const { return reinterpret_cast<uint8_t*>(offset); }
  ByteRef operator+(size_t bytes) const { return {array, offset + bytes}; }
};

// A tensor that the host holds, with packed types packed. Its length matches its dims.
struct Source {
  DType type = DType::kUnknown;
  DimsView dims;
  ByteRef place;
};

// Where the host wants a result.
struct Destination {
  enum class Holds : uint8_t { kAnything, kZeros, kResult };

  ByteRef place;
  Holds holds = Holds::kAnything;
};

class Host {
 public:
  // Copies a run for each step of `loop`. At least one end is in an array of the host's.
  virtual void Copy(ByteRef to, ByteRef from, size_t bytes, Loop loop) = 0;
  // The same for two nested loops, neither of them empty. By default it is Copy along the longer one.
  virtual void CopyNested(ByteRef to, ByteRef from, size_t bytes, Loop inner, Loop outer) {
    if (outer.count > inner.count) std::swap(inner, outer);
    for (size_t i = 0; i < outer.count; ++i) Copy(to + i * outer.to, from + i * outer.from, bytes, inner);
  }

  // The length of row whose two extra passes, into a window and out of one, take as long as the host
  // takes to start a copy. Longer rows are best left to the host; at 0, all are.
  [[nodiscard]] virtual size_t BreakEvenRowBytes() const { return size_t{7} << 10; }

  // Finds room for result number `index`. `finished`, unless null, is that result in our memory,
  // which the host may take there and then. No destination is written until all have been found.
  virtual Status Open(size_t index, DType type, DimsView dims, const uint8_t* finished, Destination& out) = 0;

  virtual Workspace& workspace() = 0;

 protected:
  ~Host() = default;
};

}  // namespace scanpad
