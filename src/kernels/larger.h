// The larger of each two lanes. Of two that are equal, as 0 and -0 are, the earlier stays.
#pragma once

#include <cstdint>
#include <type_traits>

#include "kernels/simd.h"

namespace scanpad {

// Which operand is the result if one is NaN.
enum class OnNan : uint8_t {
  // The NaN, or the later of two, as in numpy.maximum.
  kSpread,
  // The number, as in numpy.fmax.
  kSkip,
  // The earlier operand. This takes one instruction, and the others take several.
  kKeepEarlier,
};

template <OnNan kOnNan, class V>
HWY_INLINE V LargerLanes(V earlier, V later) {
  using T = hn::TFromV<V>;
  // On wasm and x86, Max of floats is exactly this selection. Max of 64-bit integers is slower on wasm.
  constexpr bool kMaxSelects = (HWY_ARCH_WASM || HWY_ARCH_X86) && HWY_TARGET != HWY_EMU128;
  const V larger = (std::is_integral_v<T> ? sizeof(T) < 8 : kMaxSelects)
                       ? hn::Max(later, earlier)
                       : hn::IfThenElse(hn::Gt(later, earlier), later, earlier);
  if constexpr (std::is_integral_v<T> || kOnNan == OnNan::kKeepEarlier) {
    return larger;
  } else {
    const V tested = kOnNan == OnNan::kSkip ? earlier : later;
    return hn::IfThenElse(hn::Eq(tested, tested), larger, later);
  }
}

}  // namespace scanpad
