// Plain loops over elements, which the compiler vectorises.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "core/dtype.h"
#include "core/unreachable.h"

namespace scanpad {

// The type in which T's sums and products wrap without undefined behaviour.
template <class T>
using Wrapping =
    std::conditional_t<std::is_integral_v<T>, std::make_unsigned<T>, std::type_identity<T>>::type;

// out[i] = apply(in[i]...). `out` may be one of the inputs, but may not overlap one otherwise.
template <class Out, class Apply, class... In>
void MapElements(Out* out, size_t count, const Apply& apply, const In*... in) {
#pragma clang loop vectorize(assume_safety) interleave_count(1)
  for (size_t i = 0; i < count; ++i) out[i] = apply(in[i]...);
}

// Calls `use` with a value of a 32-bit or 64-bit number type.
template <class Use>
void WithWideType(DType type, const Use& use) {
  using enum DType;
  static_assert(types::kWide == SetOf(kFloat32, kFloat64, kInt32, kUint32, kInt64, kUint64));
  switch (type) {
    case kFloat32: return use(float{});
    case kFloat64: return use(double{});
    case kInt32: return use(int32_t{});
    case kUint32: return use(uint32_t{});
    case kInt64: return use(int64_t{});
    case kUint64: return use(uint64_t{});
    default: Unreachable();
  }
}

}  // namespace scanpad
