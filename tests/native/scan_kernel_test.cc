#include <cmath>
#include <limits>

#include "kernels/scan.h"
#include "support/expect.h"
#include "support/guarded.h"

namespace scanpad::test {
namespace {

struct Kind : ScanKind {
  bool product = false;
};

void Scan(const Kind& kind, const ScanTile& tile) {
  (kind.product ? ProductOperation() : SumOperation()).scan(kind, tile);
}

template <class T>
std::vector<T> PlainScan(const Kind& kind, std::vector<T> elements, size_t rows, size_t width, T seed) {
  for (size_t line = 0; line < elements.size() / rows; ++line) {
    T* const first = elements.data() + line / width * rows * width + line % width;
    T running = seed;
    for (size_t step = 0; step < rows; ++step) {
      T& element = first[(kind.reverse ? rows - 1 - step : step) * width];
      const T before = running;
      running = kind.product ? running * element : running + element;
      element = kind.exclusive ? before : running;
    }
  }
  return elements;
}

// A shift of 0 scans in place.
template <class T>
Bytes KernelScan(const Kind& kind, const std::vector<T>& elements, size_t rows, size_t width, T seed,
                 size_t shift) {
  Guarded in(Reinterpret<uint8_t>(elements), shift * sizeof(T));
  Guarded out = Guarded::Poisoned(elements.size() * sizeof(T), (shift + 1) * sizeof(T));
  Guarded carry = Guarded::Poisoned(width * sizeof(T), sizeof(T));
  Guarded& result = shift == 0 ? in : out;
  Scan(kind, {in.data(), result.data(), elements.size() / rows / width, rows, width, &seed, carry.data()});
  return result.bytes();
}

// Any integers, or floats in [low, low + 1).
template <class T>
std::vector<T> Elements(size_t count, double low, Random& random) {
  std::vector<T> elements(count);
  for (T& element : elements)
    element =
        std::is_integral_v<T> ? static_cast<T>(random.Bits() | 1) : static_cast<T>(low + random.Fraction());
  return elements;
}

Kind KindOf(DType accumulator, int flags) {
  return {{accumulator, (flags & 1) != 0, (flags & 2) != 0, (flags & 4) != 0}, (flags & 8) != 0};
}

template <class T>
void CheckLayout(const Kind& kind, size_t rows, size_t width, Random& random) {
  std::vector<T> elements = Elements<T>(random.Between(1, 3) * rows * width, 0.55, random);
  // Where floats are regrouped, only sums that never round can be compared.
  if (std::is_floating_point_v<T> && width == 1 && !kind.product && !kind.sequential) {
    for (T& element : elements) element = static_cast<T>(random.Below(100));
  }
  ASSERT_TRUE(Same(KernelScan<T>(kind, elements, rows, width, 3, random.Below(4)),
                   Reinterpret<uint8_t>(PlainScan<T>(kind, elements, rows, width, 3))))
      << rows << " rows of " << width;
}

template <class T>
void CheckEveryKind(DType accumulator) {
  Random random(1);
  for (int flags = 0; flags < 12; ++flags) {
    SCOPED_TRACE(flags);
    const Kind kind = KindOf(accumulator, flags);
    for (const size_t rows : LengthsAround({kStretch, 2 * kStretch})) CheckLayout<T>(kind, rows, 1, random);
    for (const size_t width : LengthsAround({1024 / sizeof(T)})) {
      for (const size_t rows : {1, 4, 9}) CheckLayout<T>(kind, rows, width, random);
    }
    for (const size_t width : {2, 3, 7, 19, 1031}) CheckLayout<T>(kind, 5 + 2100 / width, width, random);
  }
}

TEST(ScanKernel, Uint32MatchesAPlainLoop) { CheckEveryKind<uint32_t>(DType::kUint32); }
TEST(ScanKernel, Uint64MatchesAPlainLoop) { CheckEveryKind<uint64_t>(DType::kUint64); }
TEST(ScanKernel, Float32MatchesAPlainLoop) { CheckEveryKind<float>(DType::kFloat32); }
TEST(ScanKernel, Float64MatchesAPlainLoop) { CheckEveryKind<double>(DType::kFloat64); }

// Scans one slab forwards in two tiles, the first of `cut` rows.
template <class T>
Bytes ScanInTwo(const Kind& kind, std::vector<T> elements, size_t width, size_t cut) {
  const T seed = 0;
  std::vector<T> carry(width);
  T* const rest = elements.data() + cut * width;
  Scan(kind, {elements.data(), elements.data(), 1, cut, width, &seed, carry.data()});
  Scan(kind, {rest, rest, 1, elements.size() / width - cut, width, nullptr, carry.data()});
  return Reinterpret<uint8_t>(elements);
}

TEST(ScanKernel, TheCarryContinuesAScanThatIsCutAnywhere) {
  Random random(2);
  for (const int exclusive : {0, 1}) {
    const Kind kind = KindOf(DType::kUint32, exclusive);
    for (const size_t width : {1, 2, 3, 5, 21, 259}) {
      const auto elements = Elements<uint32_t>(12 * width, 0, random);
      for (size_t cut = 1; cut < 12; ++cut) {
        EXPECT_TRUE(Same(ScanInTwo(kind, elements, width, cut), KernelScan(kind, elements, 12, width, 0U, 1)))
            << "width " << width << ", cut at " << cut;
      }
    }
  }
}

template <class T>
std::vector<T> Sums(const std::vector<T>& elements, int flags = 0, size_t shift = 1) {
  const Kind kind = KindOf(sizeof(T) == 4 ? DType::kFloat32 : DType::kFloat64, flags);
  return Reinterpret<T>(KernelScan<T>(kind, elements, elements.size(), 1, 0, shift));
}

// Non-negative, of very different sizes, and a quarter of them zero.
template <class T>
std::vector<T> Weights(size_t count, Random& random) {
  std::vector<T> weights(count);
  for (T& weight : weights)
    weight = random.OneIn(4)
                 ? 0
                 : static_cast<T>(std::ldexp(random.Fraction(), -static_cast<int>(random.Below(60))));
  return weights;
}

template <class T>
class FloatSums : public testing::Test {};
using FloatTypes = testing::Types<float, double>;
TYPED_TEST_SUITE(FloatSums, FloatTypes);

TYPED_TEST(FloatSums, NeverStepDownAndStayStillOnZero) {
  Random random(3);
  for (const size_t length : LengthsAround({kStretch, 5 * kStretch})) {
    const auto weights = Weights<TypeParam>(length, random);
    const auto sums = Sums(weights);
    for (size_t i = 1; i < length; ++i)
      ASSERT_TRUE(weights[i] == 0 ? sums[i] == sums[i - 1] : sums[i] >= sums[i - 1]) << i << " of " << length;
  }
}

TYPED_TEST(FloatSums, ExclusiveIsInclusiveMovedOnePlace) {
  Random random(4);
  for (const size_t length : LengthsAround({kStretch, 2 * kStretch})) {
    const auto elements = Elements<TypeParam>(length, -0.5, random);
    auto moved = Sums(elements);
    moved.insert(moved.begin(), 0);
    moved.pop_back();
    ASSERT_EQ(Sums(elements, 1), moved) << length;
  }
}

TYPED_TEST(FloatSums, DependNeitherOnAlignmentNorOnTiles) {
  Random random(5);
  const auto elements = Elements<TypeParam>(3 * kStretch + 3, -0.5, random);
  const auto sums = Sums(elements);
  for (const size_t shift : {0, 2, 3}) EXPECT_EQ(Sums(elements, 0, shift), sums);
  const Kind kind = KindOf(sizeof(TypeParam) == 4 ? DType::kFloat32 : DType::kFloat64, 0);
  for (const size_t blocks : {1, 2, 3})
    EXPECT_TRUE(Same(ScanInTwo(kind, elements, 1, blocks * kStretch), Reinterpret<uint8_t>(sums)));
}

TYPED_TEST(FloatSums, AnInfinityDoesNotReachBack) {
  constexpr auto kInfinity = std::numeric_limits<TypeParam>::infinity();
  for (size_t place = 0; place < 11; ++place) {
    std::vector<TypeParam> elements(11, 1);
    elements[place] = kInfinity;
    const auto sums = Sums(elements, 1);
    for (size_t i = 0; i < sums.size(); ++i)
      EXPECT_EQ(sums[i], i > place ? kInfinity : static_cast<TypeParam>(i));
  }
}

TEST(ScanKernel, AMillionFloatsKeepTheirStatedAccuracy) {
  Random random(6);
  const auto elements = Elements<float>(size_t{1} << 20, 0, random);
  const auto sums = Sums(elements);
  double exact = 0;
  double worst = 0;
  for (size_t i = 0; i < sums.size(); ++i) {
    exact += elements[i];
    worst = std::max(worst, std::fabs(sums[i] - exact) / exact);
  }
  EXPECT_LE(worst, 2e-6);
}

}  // namespace
}  // namespace scanpad::test
