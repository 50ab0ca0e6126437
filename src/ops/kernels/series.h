// Exp, Log, Sin and Cos of a vector of floats, good to a few units in the last place where `Covers` holds.
//
// Each reduces its argument and sums a Taylor series. Highway has these too, but V8 rebuilds their constants
// at every use, which takes longer than the arithmetic. Here the constants are members, made once.
#pragma once

#include <array>
#include <limits>
#include <numbers>

#include "kernels/simd.h"

namespace scanpad::series {

inline constexpr Tag<float> df;
inline constexpr Tag<int32_t> di;
using Floats = hn::Vec<Tag<float>>;

HWY_INLINE Floats Splat(double value) { return Opaque(hn::Set(df, static_cast<float>(value))); }

// Adding this rounds a small float to an integer, which is then the low bits of the sum.
inline constexpr double kRounder = 0x1.8p23;

// terms[0] + terms[1] x + terms[2] x^2 + ..., in pairs, so that fewer steps wait for each other.
template <size_t kCount>
HWY_INLINE Floats Polynomial(const std::array<Floats, kCount>& terms, Floats x) {
  static_assert(kCount % 2 == 0);
  const Floats square = x * x;
  Floats sum = terms[kCount - 2] + terms[kCount - 1] * x;
  HWY_UNROLL(4)
  for (size_t i = kCount - 2; i > 0; i -= 2) sum = (terms[i - 2] + terms[i - 1] * x) + sum * square;
  return sum;
}

// ln 2 in two parts. The first is short, so that its product with an exponent is exact.
inline constexpr double kLn2High = 0x1.62E4p-1;  // NOLINT(modernize-use-std-numbers)
inline constexpr double kLn2Low = std::numbers::ln2 - kLn2High;

// With x = n ln 2 + r, this is 2^n exp(r).
struct Exp {
  [[nodiscard]] HWY_INLINE auto Covers(Floats x) const { return hn::Abs(x) <= max_magnitude; }

  HWY_INLINE Floats operator()(Floats x) const {
    const Floats shifted = x * log2e + rounder;
    const Floats n = shifted - rounder;
    const Floats r = (x - n * ln2_high) - n * ln2_low;
    const Floats power = one + (r + r * r * Polynomial(terms, r));
    return hn::BitCast(df, hn::BitCast(di, power) + hn::ShiftLeft<23>(hn::BitCast(di, shifted)));
  }

  Floats max_magnitude = Splat(87);
  Floats log2e = Splat(std::numbers::log2e);
  Floats rounder = Splat(kRounder);
  Floats ln2_high = Splat(kLn2High);
  Floats ln2_low = Splat(kLn2Low);
  Floats one = Splat(1);
  std::array<Floats, 6> terms = {Splat(1.0 / 2),   Splat(1.0 / 6),   Splat(1.0 / 24),
                                 Splat(1.0 / 120), Splat(1.0 / 720), Splat(1.0 / 5040)};
};

// With x = 2^n (1 + f) and s = f / (2 + f), this is n ln 2 + 2 (s + s^3 / 3 + ...), and 2 s = f - s f.
struct Log {
  [[nodiscard]] HWY_INLINE auto Covers(Floats x) const {
    return hn::And(x >= min_argument, x <= max_argument);
  }

  HWY_INLINE Floats operator()(Floats x) const {
    const auto exponent = hn::ShiftRight<23>(hn::BitCast(di, x) - hn::BitCast(di, root_of_half));
    const Floats significand = hn::BitCast(df, hn::BitCast(di, x) - hn::ShiftLeft<23>(exponent));
    const Floats n = hn::ConvertTo(df, exponent);
    const Floats f = significand - one;
    const Floats s = f / (significand + one);
    const Floats square = s * s;
    return n * ln2_high + (f - (s * (f - square * Polynomial(terms, square)) - n * ln2_low));
  }

  Floats min_argument = Splat(std::numeric_limits<float>::min());
  Floats max_argument = Splat(std::numeric_limits<float>::max());
  Floats root_of_half = Splat(1 / std::numbers::sqrt2);
  Floats ln2_high = Splat(kLn2High);
  Floats ln2_low = Splat(kLn2Low);
  Floats one = Splat(1);
  std::array<Floats, 4> terms = {Splat(2.0 / 3), Splat(2.0 / 5), Splat(2.0 / 7), Splat(2.0 / 9)};
};

// sin(|x| + phase pi), which is the cosine for a phase of a half. If that angle is n pi + r, the result is
// (-1)^n sin(r).
struct Sine {
  explicit Sine(bool is_cosine)
      : phase(hn::Set(df, is_cosine ? 0.5F : 0.0F)), kept_sign(hn::Set(df, is_cosine ? 0.0F : -0.0F)) {}

  [[nodiscard]] HWY_INLINE auto Covers(Floats x) const { return hn::Abs(x) <= max_magnitude; }

  HWY_INLINE Floats operator()(Floats x) const {
    Floats r = hn::Abs(x);
    const Floats shifted = (r * inverse_pi + phase) + rounder;
    const Floats multiple = (shifted - rounder) - phase;
    HWY_UNROLL(4)
    for (const Floats part : pi) r = r - multiple * part;
    const Floats square = r * r;
    const Floats sign = hn::BitCast(df, hn::ShiftLeft<31>(hn::BitCast(di, shifted)));
    return hn::Xor(r + r * square * Polynomial(terms, square), hn::Xor(sign, hn::And(x, kept_sign)));
  }

  Floats phase;
  Floats kept_sign;
  Floats max_magnitude = Splat(8192);
  Floats inverse_pi = Splat(std::numbers::inv_pi);
  Floats rounder = Splat(kRounder);
  // The first three parts have 11 bits, so their products with a multiple of 13 bits are exact.
  // NOLINTNEXTLINE(modernize-use-std-numbers)
  std::array<Floats, 4> pi = {Splat(0x1.92p1), Splat(0x1.FB4p-11), Splat(0x1.444p-23), Splat(0x1.68C234p-38)};
  std::array<Floats, 6> terms = {Splat(-1.0 / 6),     Splat(1.0 / 120),       Splat(-1.0 / 5040),
                                 Splat(1.0 / 362880), Splat(-1.0 / 39916800), Splat(1.0 / 6227020800)};
};

}  // namespace scanpad::series
