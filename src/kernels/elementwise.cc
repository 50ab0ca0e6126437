#include "kernels/elementwise.h"

#include <array>
#include <cmath>
#include <functional>
#include <type_traits>

#include "kernels/extremes.h"
#include "kernels/loops.h"
#include "kernels/remainder.h"

namespace scanpad {
namespace {

template <class T>
T Divide(T left, T right) {
  if constexpr (std::is_integral_v<T> && std::is_signed_v<T>) {
    // The lowest integer over -1 would trap.
    if (right == -1) return static_cast<T>(0 - static_cast<Wrapping<T>>(left));
  }
  return left / right;
}

template <class T>
T Remainder(T left, T right, bool like_divisor) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(FloatRemainder(left, right));
  } else if constexpr (std::is_signed_v<T>) {
    const T rest = right == -1 ? 0 : left % right;
    return like_divisor && rest != 0 && (rest < 0) != (right < 0) ? rest + right : rest;
  } else {
    return left % right;
  }
}

template <class T, class Out, class Apply>
[[gnu::noinline]] void MapPairs(const void* left, const void* right, Out* out, size_t count, Apply apply) {
  MapElements(out, count, apply, static_cast<const T*>(left), static_cast<const T*>(right));
}

template <class T>
void SelectAs(const uint8_t* condition, const void* chosen, const void* other, void* out, size_t count) {
  MapElements(
      static_cast<T*>(out), count, [](uint8_t flag, T first, T second) { return flag != 0 ? first : second; },
      condition, static_cast<const T*>(chosen), static_cast<const T*>(other));
}

}  // namespace

void Combine(Arithmetic operation, DType type, const void* left, const void* right, void* out, size_t count) {
  WithWideType(type, [&]<class T>(T) {
    using W = Wrapping<T>;
    auto* const wrapped = static_cast<W*>(out);
    auto* const result = static_cast<T*>(out);
    switch (operation) {
      case Arithmetic::kAdd: return MapPairs<W>(left, right, wrapped, count, std::plus<W>());
      case Arithmetic::kSub: return MapPairs<W>(left, right, wrapped, count, std::minus<W>());
      case Arithmetic::kMul: return MapPairs<W>(left, right, wrapped, count, std::multiplies<W>());
      case Arithmetic::kDiv:
        return MapPairs<T>(left, right, result, count, [](T a, T b) { return Divide(a, b); });
      case Arithmetic::kMin:
        return MapPairs<T>(left, right, result, count, [](T a, T b) { return Smaller(a, b); });
      case Arithmetic::kMax:
        return MapPairs<T>(left, right, result, count, [](T a, T b) { return Larger(a, b); });
      case Arithmetic::kMod:
      case Arithmetic::kRemainder:
        for (size_t i = 0; i < count; ++i) {
          result[i] = Remainder(static_cast<const T*>(left)[i], static_cast<const T*>(right)[i],
                                operation == Arithmetic::kMod);
        }
    }
  });
}

void Compare(Comparison comparison, DType type, const void* left, const void* right, uint8_t* out,
             size_t count) {
  WithWideType(type, [&]<class T>(T) {
    switch (comparison) {
      case Comparison::kEqual:
        return MapPairs<Wrapping<T>>(left, right, out, count, std::equal_to<Wrapping<T>>());
      case Comparison::kLess: return MapPairs<T>(left, right, out, count, std::less<T>());
      case Comparison::kLessOrEqual: return MapPairs<T>(left, right, out, count, std::less_equal<T>());
    }
  });
}

void Decide(Logic logic, const uint8_t* left, const uint8_t* right, uint8_t* out, size_t count) {
  switch (logic) {
    case Logic::kNot: return MapElements(out, count, std::logical_not<>(), left);
    case Logic::kAnd: return MapElements(out, count, std::logical_and<>(), left, right);
    case Logic::kOr: return MapElements(out, count, std::logical_or<>(), left, right);
  }
}

size_t FindZero(size_t size, const void* integers, size_t count) {
  const auto find = [&]<class T>(T) {
    size_t i = 0;
    while (i < count && static_cast<const T*>(integers)[i] != 0) ++i;
    return i;
  };
  if (size <= 2) return size == 1 ? find(uint8_t{}) : find(uint16_t{});
  return size == 4 ? find(uint32_t{}) : find(uint64_t{});
}

void Select(size_t size, const uint8_t* condition, const void* chosen, const void* other, void* out,
            size_t count) {
  switch (size) {
    case 1: return SelectAs<uint8_t>(condition, chosen, other, out, count);
    case 2: return SelectAs<uint16_t>(condition, chosen, other, out, count);
    case 4: return SelectAs<uint32_t>(condition, chosen, other, out, count);
    // complex64 is aligned only as a float is, so pairs of words stand for the wider types.
    case 8: return SelectAs<std::array<uint32_t, 2>>(condition, chosen, other, out, count);
    default: return SelectAs<std::array<uint32_t, 4>>(condition, chosen, other, out, count);
  }
}

}  // namespace scanpad
