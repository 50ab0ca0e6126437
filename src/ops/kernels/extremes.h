// Minimum and maximum as ONNX has them: NaN if either side is.
#pragma once

#include <cmath>
#include <type_traits>

namespace scanpad {

template <class T>
bool IsNan(T value) {
  if constexpr (std::is_floating_point_v<T>) return std::isnan(value);
  return false;
}

template <class T>
T Smaller(T left, T right) {
  return right < left || IsNan(right) ? right : left;
}

template <class T>
T Larger(T left, T right) {
  return right > left || IsNan(right) ? right : left;
}

}  // namespace scanpad
