#include "ops/kernels/functions.h"

#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

#include "support/expect.h"
#include "support/guarded.h"

namespace scanpad::test {
namespace {

using Limits = std::numeric_limits<float>;

struct Row {
  const char* name;
  Function function;
  double (*exact)(double);
  // The most error allowed, in units in the last place of a float32.
  double ulps;
};

constexpr auto kRows = std::to_array<Row>({
    {"Neg", Function::kNeg, [](double x) { return -x; }, 0},
    {"Floor", Function::kFloor, [](double x) { return std::floor(x); }, 0},
    {"Ceil", Function::kCeil, [](double x) { return std::ceil(x); }, 0},
    {"Sin", Function::kSin, [](double x) { return std::sin(x); }, 4},
    {"Cos", Function::kCos, [](double x) { return std::cos(x); }, 4},
    {"Exp", Function::kExp, [](double x) { return std::exp(x); }, 4},
    {"Log", Function::kLog, [](double x) { return std::log(x); }, 4},
});

template <class T>
std::vector<T> Apply(Function function, DType type, std::vector<T> values) {
  Evaluate(function, type, values.data(), values.data(), values.size());
  return values;
}

// Floats of every size, those of everyday size, and those nearest to the zeros of sine and cosine.
std::vector<float> Arguments() {
  Random random(1);
  std::vector<float> arguments = {0.0F,
                                  -0.0F,
                                  1,
                                  -1,
                                  Limits::infinity(),
                                  -Limits::infinity(),
                                  Limits::quiet_NaN(),
                                  Limits::max(),
                                  Limits::min(),
                                  Limits::denorm_min(),
                                  88.72F,
                                  88.73F,
                                  -103.9F};
  for (int i = 1; i < 6000; ++i) {
    arguments.push_back(std::bit_cast<float>(static_cast<uint32_t>(random.Bits())));
    for (const double range : {2.0, 110.0, 9000.0})
      arguments.push_back(static_cast<float>((2 * random.Fraction() - 1) * range));
    arguments.push_back(static_cast<float>(i * std::numbers::pi / 2));
  }
  return arguments;
}

bool IsClose(float got, double exact, double ulps) {
  const auto rounded = static_cast<float>(exact);
  if (std::isnan(exact)) return std::isnan(got);
  if (std::isinf(rounded) || exact == 0) return got == rounded && std::signbit(got) == std::signbit(rounded);
  const float size = std::fabs(rounded);
  return std::fabs(got - exact) <= ulps * std::max(size - std::nextafter(size, 0.0F), Limits::denorm_min());
}

TEST(Functions, Float32IsWithinAFewUnitsInTheLastPlace) {
  const std::vector<float> arguments = Arguments();
  for (const Row& row : kRows) {
    const std::vector<float> results = Apply(row.function, DType::kFloat32, arguments);
    size_t i = 0;
    while (i < results.size() && IsClose(results[i], row.exact(arguments[i]), row.ulps)) ++i;
    EXPECT_EQ(i, results.size()) << row.name << "(" << arguments[i] << ") is " << row.exact(arguments[i])
                                 << ", not " << results[i];
  }
}

TEST(Functions, Float64IsThatOfTheCLibrary) {
  const std::vector<double> arguments = {0.3, 1.5, 2.5, 700, 1e-300, 1e22};
  for (const Row& row : kRows) {
    const std::vector<double> results = Apply(row.function, DType::kFloat64, arguments);
    for (size_t i = 0; i < results.size(); ++i)
      EXPECT_DOUBLE_EQ(results[i], row.exact(arguments[i])) << row.name;
  }
}

TEST(Functions, AResultDoesNotDependOnItsPlaceOrNeighbours) {
  Random random(2);
  const std::vector<float> arguments = Arguments();
  for (const Row& row : kRows) {
    for (const size_t count : LengthsAround({})) {
      std::vector<float> values(count);
      for (float& value : values) value = random.Among(arguments);
      Guarded in(Reinterpret<uint8_t>(values), random.Below(4) * sizeof(float));
      Guarded out = Guarded::Poisoned(count * sizeof(float), random.Below(4) * sizeof(float));
      Evaluate(row.function, DType::kFloat32, in.data(), out.data(), count);
      for (float& value : values) Evaluate(row.function, DType::kFloat32, &value, &value, 1);
      ASSERT_TRUE(Same(out.bytes(), Reinterpret<uint8_t>(values))) << row.name << " of " << count;
    }
  }
}

TEST(Functions, NegatingTheLowestIntegerWraps) {
  EXPECT_EQ(Apply<int32_t>(Function::kNeg, DType::kInt32, {5, -7, 0, INT32_MAX, INT32_MIN}),
            (std::vector<int32_t>{-5, 7, 0, -INT32_MAX, INT32_MIN}));
  EXPECT_EQ(Apply<int64_t>(Function::kNeg, DType::kInt64, {5, INT64_MAX, INT64_MIN}),
            (std::vector<int64_t>{-5, -INT64_MAX, INT64_MIN}));
}

TEST(EvaluateDeathTest, TrapsInsteadOfComputingAnotherFunctionOrType) {
  EXPECT_DEATH(Apply<int32_t>(Function::kSin, DType::kInt32, {1}), "");
  EXPECT_DEATH(Apply<int64_t>(Function::kNeg, DType::kComplex64, {1}), "");
}

}  // namespace
}  // namespace scanpad::test
