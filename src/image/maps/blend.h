// The two passes of a linear resize of float or double. Products and sums are rounded to T.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace scanpad {

// to[i] = weights[i][0] * cells[first[i]] + weights[i][1] * cells[second[i]]
template <class T>
void BlendColumns(const T* cells, const uint32_t* first, const uint32_t* second,
                  const std::array<T, 2>* weights, size_t count, T* to);

// to[i] = weights[0] * upper[i] + weights[1] * lower[i]
template <class T>
void BlendRows(const T* upper, const T* lower, std::array<T, 2> weights, size_t count, T* to);

}  // namespace scanpad
