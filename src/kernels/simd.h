// Highway, fixed at 128 bits so that native builds group float additions as wasm does.
#pragma once

#include <hwy/highway.h>

namespace scanpad {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr size_t kVectorBytes = 16;

template <class T>
using Tag = hn::Full128<T>;

template <class T>
inline constexpr size_t kLanes = kVectorBytes / sizeof(T);

// The same vector, which the optimiser no longer knows to be constant. V8 builds a constant vector
// anew at every use inside a loop, but keeps any other in a register.
template <class V>
HWY_INLINE V Opaque(V vector) {
#if HWY_TARGET == HWY_WASM
  const volatile auto raw = vector.raw;
  return V{raw};
#else
  return vector;
#endif
}

}  // namespace scanpad
