#include "ops/kernels/remainder.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace scanpad {
namespace {

// A finite magnitude is `significand` times the power of two that `exponent` stands for.
struct Parts {
  explicit Parts(double magnitude) {
    constexpr int kFractionBits = 52;
    const auto bits = std::bit_cast<int64_t>(magnitude);
    exponent = std::max(static_cast<int>(bits >> kFractionBits), 1);
    significand = bits - (int64_t{exponent - 1} << kFractionBits);
  }

  int exponent;
  int64_t significand;
};

// (left * right) mod `modulus`, for factors below a modulus of at most 53 bits. The quotient in floats is off
// by a few at most, so left * right - quotient * modulus fits 64 bits, and wrapping arithmetic gives it
// exactly.
[[gnu::noinline]] int64_t MultiplyModulo(int64_t left, int64_t right, int64_t modulus) {
  const auto quotient = static_cast<int64_t>(static_cast<double>(left) * static_cast<double>(right) /
                                             static_cast<double>(modulus));
  const auto rest = static_cast<int64_t>(static_cast<uint64_t>(left) * static_cast<uint64_t>(right) -
                                         static_cast<uint64_t>(quotient) * static_cast<uint64_t>(modulus));
  return (rest + 16 * modulus) % modulus;
}

int64_t PowerOfTwoModulo(int exponent, int64_t modulus) {
  if (exponent < 63) return (int64_t{1} << exponent) % modulus;
  const int64_t root = PowerOfTwoModulo(exponent / 2, modulus);
  const int64_t power = MultiplyModulo(root, root, modulus) << (exponent % 2);
  return power < modulus ? power : power - modulus;
}

}  // namespace

// In units of the divisor's last place, this is (significand * 2^shift) mod the divisor's significand.
double FloatRemainder(double dividend, double divisor) {
  if (!std::isfinite(dividend) || std::isnan(divisor) || divisor == 0)
    return std::numeric_limits<double>::quiet_NaN();
  if (std::fabs(dividend) < std::fabs(divisor)) return dividend;
  const Parts top(std::fabs(dividend));
  const Parts bottom(std::fabs(divisor));
  const int64_t modulus = bottom.significand;
  const int shift = top.exponent - bottom.exponent;
  constexpr int kFreeBits = 10;
  const int64_t rest = shift <= kFreeBits ? (top.significand << shift) % modulus
                                          : MultiplyModulo(top.significand % modulus,
                                                           PowerOfTwoModulo(shift, modulus), modulus);
  return std::copysign(static_cast<double>(rest) * (divisor / static_cast<double>(modulus)), dividend);
}

}  // namespace scanpad
