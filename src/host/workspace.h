// The scratch memory that a call works in.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

namespace scanpad {

// Wasm memory never shrinks, so the host's arrays pass through windows of this size, tile by tile.
// Each tile costs two calls into the host, and a pad's two windows should stay in the L2 cache.
inline constexpr size_t kWindowBytes = size_t{128} << 10;

using Window = std::array<uint8_t, kWindowBytes>;

// One call at a time uses the workspace. The call divides it up with a struct of its own, such as PadScratch.
class Workspace {
 public:
  // Views the workspace as a `Scratch`. Nothing is cleared: its members hold whatever earlier calls left.
  template <class Scratch>
  Scratch& As() {
    static_assert(sizeof(Scratch) <= sizeof(bytes_) && std::is_trivially_default_constructible_v<Scratch>);
    return *std::launder(reinterpret_cast<Scratch*>(bytes_.data()));
  }

 private:
  alignas(64) std::array<uint8_t, 8 * kWindowBytes> bytes_;
};

}  // namespace scanpad
