#include "kernels/convert.h"

#include <cmath>
#include <limits>
#include <numeric>

#include "support/expect.h"
#include "support/guarded.h"

namespace scanpad::test {
namespace {

using enum DType;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

template <class To, class From>
std::vector<To> ConvertAll(DType from, DType to, const std::vector<From>& values) {
  return Reinterpret<To>(Converted(MakeArray(from, {std::ssize(values)}, values), to).bytes);
}

struct HalfFormat {
  DType type;
  int fraction_bits;
  int bias;

  [[nodiscard]] int infinity() const { return 0x7FFF >> fraction_bits << fraction_bits; }

  // What the bits of a positive number stand for. Those of infinity give the power of two that they replace.
  [[nodiscard]] double Magnitude(int bits) const {
    const int exponent = bits >> fraction_bits;
    const int fraction = bits - (exponent << fraction_bits);
    return std::ldexp(exponent == 0 ? fraction : fraction + (1 << fraction_bits),
                      std::max(exponent, 1) - bias - fraction_bits);
  }
};
constexpr std::array<HalfFormat, 2> kHalfFormats = {{{kFloat16, 10, 15}, {kBfloat16, 7, 127}}};

TEST(Halves, EveryPatternWidensExactlyAndComesBack) {
  std::vector<uint16_t> patterns(65536);
  std::iota(patterns.begin(), patterns.end(), 0);
  for (const HalfFormat& format : kHalfFormats) {
    const auto wide = ConvertAll<float>(format.type, kFloat32, patterns);
    const auto back = ConvertAll<uint16_t>(kFloat32, format.type, wide);
    for (const uint16_t bits : patterns) {
      const int magnitude = bits & 0x7FFF;
      if (magnitude > format.infinity()) {
        ASSERT_TRUE(std::isnan(wide[bits]) && (back[bits] & 0x7FFF) > format.infinity()) << bits;
        continue;
      }
      ASSERT_EQ(std::fabs(wide[bits]),
                magnitude == format.infinity() ? kInfinity : format.Magnitude(magnitude));
      ASSERT_EQ(std::signbit(wide[bits]), bits >= 0x8000) << bits;
      ASSERT_EQ(back[bits], bits);
    }
  }
}

// Tries the midpoint of every two neighbours, and the nearest T on each side of it.
template <class T>
void CheckMidpoints(DType from, const HalfFormat& format) {
  std::vector<T> values;
  std::vector<uint16_t> want;
  for (int below = 0; below < format.infinity(); ++below) {
    const auto middle = static_cast<T>((format.Magnitude(below) + format.Magnitude(below + 1)) / 2);
    const int sign = below % 3 == 0 ? 0x8000 : 0;
    for (const T value :
         {std::nextafter(middle, T{0}), middle, std::nextafter(middle, static_cast<T>(kInfinity))})
      values.push_back(sign != 0 ? -value : value);
    for (const int bits : {below, below + below % 2, below + 1}) want.push_back(sign | bits);
  }
  EXPECT_TRUE(
      Same(Reinterpret<uint8_t>(ConvertAll<uint16_t>(from, format.type, values)), Reinterpret<uint8_t>(want)))
      << NameOf(from) << " to " << NameOf(format.type);
}

TEST(Halves, RoundOnceToNearestWithTiesToEven) {
  for (const HalfFormat& format : kHalfFormats) {
    CheckMidpoints<float>(kFloat32, format);
    CheckMidpoints<double>(kFloat64, format);
  }
}

TEST(Halves, IntegersRoundOnce) {
  // 2^60 + 2^52 is midway between two bfloat16s, and a float64 cannot tell its neighbours from it.
  constexpr int64_t kMiddle = (int64_t{1} << 60) + (int64_t{1} << 52);
  EXPECT_EQ(
      ConvertAll<uint16_t>(kInt64, kBfloat16, std::vector{kMiddle, kMiddle + 1, -kMiddle - 1, -kMiddle + 1}),
      (std::vector<uint16_t>{0x5D80, 0x5D81, 0xDD81, 0xDD80}));
  EXPECT_EQ(ConvertAll<uint16_t>(kUint32, kBfloat16, std::vector<uint32_t>{0x80800000, 0x80800001}),
            (std::vector<uint16_t>{0x4F00, 0x4F01}));
}

TEST(Halves, NanStaysNanWhateverItsPayload) {
  for (const HalfFormat& format : kHalfFormats) {
    const std::vector<uint32_t> nans = {0x7F800001, 0x7FFFFFFF, 0xFF800001, 0xFFFFFFFF, 0x7FC00000};
    for (const uint16_t bits : ConvertAll<uint16_t>(kFloat32, format.type, nans))
      EXPECT_GT(bits & 0x7FFF, format.infinity());
  }
}

TEST(Halves, OverflowToInfinity) {
  EXPECT_EQ(ConvertAll<uint16_t>(kFloat64, kFloat16, std::vector{65519.0, 1e5, -1e30, 1e300, -1e-300}),
            (std::vector<uint16_t>{0x7BFF, 0x7C00, 0xFC00, 0x7C00, 0x8000}));
}

template <class Use>
void ForEachNativeType(const Use& use) {
  use(kInt8, int8_t{});
  use(kUint8, uint8_t{});
  use(kInt16, int16_t{});
  use(kUint16, uint16_t{});
  use(kInt32, int32_t{});
  use(kUint32, uint32_t{});
  use(kInt64, int64_t{});
  use(kUint64, uint64_t{});
  use(kFloat32, float{});
  use(kFloat64, double{});
}

constexpr size_t kMaxLength = 520;

// Converts each prefix of `in`, which has kMaxLength elements as `want` does.
void CheckPrefixes(DType from, DType to, const Bytes& in, const Bytes& want) {
  for (const size_t count : LengthsAround({512})) {
    Guarded source({in.data(), in.data() + count * SizeOf(from)}, count % 3 * SizeOf(from));
    Guarded target = Guarded::Poisoned(count * SizeOf(to), count % 4 * SizeOf(to));
    Convert(from, to, source.data(), target.data(), count);
    ASSERT_TRUE(Same(target.bytes(), {want.data(), want.data() + count * SizeOf(to)}))
        << count << " of " << NameOf(from) << " to " << NameOf(to);
  }
}

TEST(Convert, MatchesStaticCastBetweenEveryPairOfTypes) {
  Random random(1);
  ForEachNativeType([&]<class From>(DType from, From) {
    std::array<From, kMaxLength> values{};
    for (From& value : values) {
      // Floats stay where every integer type holds them.
      value = std::is_integral_v<From> ? static_cast<From>(random.Bits())
                                       : static_cast<From>(random.Fraction() * 127);
      if (random.OneIn(8)) value = 0;
    }
    const auto check = [&]<class To>(DType to, To) {
      std::array<To, kMaxLength> want{};
      for (size_t i = 0; i < kMaxLength; ++i)
        want[i] = static_cast<To>(values[i]);  // NOLINT(bugprone-signed-char-misuse)
      const auto* const in = reinterpret_cast<const uint8_t*>(values.data());
      const auto* const out = reinterpret_cast<const uint8_t*>(want.data());
      CheckPrefixes(from, to, {in, in + sizeof(values)}, {out, out + sizeof(want)});
    };
    ForEachNativeType(check);
    check(kBool, bool{});
  });
}

TEST(Convert, HalvesHoldSmallIntegersAtEveryLength) {
  Random random(2);
  const Array numbers = RandomArray(kInt8, {kMaxLength}, -128, 127, random);
  for (const HalfFormat& format : kHalfFormats) {
    const Array halves = Converted(numbers, format.type);
    CheckPrefixes(kInt8, format.type, numbers.bytes, halves.bytes);
    for (const DType type : {kInt8, kInt64, kFloat32, kFloat64, kBool})
      CheckPrefixes(format.type, type, halves.bytes, Converted(numbers, type).bytes);
  }
}

TEST(Convert, FloatsTruncateAndSaturate) {
  const std::vector values = {-1.9, 1.9, 1e30, -1e30, kInfinity, kNan};
  const auto floats = ConvertAll<float>(kFloat64, kFloat32, values);
  const std::vector<int32_t> int32s = {-1, 1, INT32_MAX, INT32_MIN, INT32_MAX, 0};
  const std::vector<int64_t> int64s = {-1, 1, INT64_MAX, INT64_MIN, INT64_MAX, 0};
  EXPECT_EQ(ConvertAll<int32_t>(kFloat64, kInt32, values), int32s);
  EXPECT_EQ(ConvertAll<int32_t>(kFloat32, kInt32, floats), int32s);
  EXPECT_EQ(ConvertAll<int64_t>(kFloat64, kInt64, values), int64s);
  EXPECT_EQ(ConvertAll<int64_t>(kFloat32, kInt64, floats), int64s);
  EXPECT_EQ(ConvertAll<uint32_t>(kFloat32, kUint32, floats),
            (std::vector<uint32_t>{0, 1, UINT32_MAX, 0, UINT32_MAX, 0}));
}

TEST(Convert, AnythingButZeroIsTrue) {
  EXPECT_EQ(ConvertAll<uint8_t>(kFloat64, kBool, std::vector{0.0, -0.0, 1e-300, kNan}), (Bytes{0, 0, 1, 1}));
  EXPECT_EQ(ConvertAll<uint8_t>(kInt64, kBool, std::vector{int64_t{1} << 32}), (Bytes{1}));
  EXPECT_EQ(ConvertAll<float>(kBool, kFloat32, Bytes{0, 1, 2, 255}), (std::vector<float>{0, 1, 1, 1}));
}

}  // namespace
}  // namespace scanpad::test
