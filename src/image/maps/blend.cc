#include "image/maps/blend.h"

#include "kernels/simd.h"

namespace scanpad {

// Wasm has no gather, and this pass runs once for each row of the map, not of the picture.
template <class T>
void BlendColumns(const T* cells, const uint32_t* first, const uint32_t* second,
                  const std::array<T, 2>* weights, size_t count, T* to) {
  for (size_t i = 0; i < count; ++i)
    to[i] = weights[i][0] * cells[first[i]] + weights[i][1] * cells[second[i]];
}

template <class T>
void BlendRows(const T* upper, const T* lower, std::array<T, 2> weights, size_t count, T* to) {
  constexpr Tag<T> d;
  const auto upper_weight = hn::Set(d, weights[0]);
  const auto lower_weight = hn::Set(d, weights[1]);
  size_t i = 0;
  HWY_UNROLL(4)
  for (; i + kLanes<T> <= count; i += kLanes<T>) {
    const auto from_upper = hn::Mul(upper_weight, hn::LoadU(d, upper + i));
    hn::StoreU(hn::Add(from_upper, hn::Mul(lower_weight, hn::LoadU(d, lower + i))), d, to + i);
  }
  for (; i < count; ++i) to[i] = weights[0] * upper[i] + weights[1] * lower[i];
}

template void BlendColumns(const float*, const uint32_t*, const uint32_t*, const std::array<float, 2>*,
                           size_t, float*);
template void BlendColumns(const double*, const uint32_t*, const uint32_t*, const std::array<double, 2>*,
                           size_t, double*);
template void BlendRows(const float*, const float*, std::array<float, 2>, size_t, float*);
template void BlendRows(const double*, const double*, std::array<double, 2>, size_t, double*);

}  // namespace scanpad
