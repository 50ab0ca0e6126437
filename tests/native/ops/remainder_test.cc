#include "ops/kernels/remainder.h"

#include <bit>
#include <cmath>
#include <limits>

#include "support/expect.h"

namespace scanpad::test {
namespace {

double AnyDouble(Random& random) {
  using Limits = std::numeric_limits<double>;
  const auto magnitude = random.Among<double>(
      {std::bit_cast<double>(random.Bits()), std::bit_cast<double>(random.Bits() >> random.Between(10, 63)),
       std::ldexp(random.Fraction(), static_cast<int>(random.Between(-40, 40))),
       random.Among({0.0, 1.0, 3.0, Limits::max(), Limits::min(), Limits::denorm_min(), Limits::infinity(),
                     Limits::quiet_NaN(), 0x1.FFFFFFFFFFFFFp-900})});
  return random.OneIn(2) ? magnitude : -magnitude;
}

TEST(FloatRemainder, HasTheBitsOfFmod) {
  Random random(1);
  for (int round = 0; round < 100'000; ++round) {
    const double dividend = AnyDouble(random);
    const double divisor = AnyDouble(random);
    const double got = FloatRemainder(dividend, divisor);
    const double want = std::fmod(dividend, divisor);
    ASSERT_TRUE(std::isnan(want) ? std::isnan(got)
                                 : std::bit_cast<uint64_t>(got) == std::bit_cast<uint64_t>(want))
        << std::hexfloat << dividend << " by " << divisor << " leaves " << want << ", not " << got;
  }
}

}  // namespace
}  // namespace scanpad::test
