#include <cmath>
#include <functional>
#include <limits>

#include "kernels/loops.h"
#include "ops/kernels/extremes.h"
#include "scan/kernels/extrema.h"
#include "scan/kernels/product.h"
#include "support/expect.h"
#include "support/guarded.h"

namespace scanpad::test {
namespace {

struct Kind : ScanKind {
  const ScanOperation* operation = &SumOperation();
};

template <class T>
T Combine(const Kind& kind, T running, T element) {
  if (kind.skip_nan && (IsNan(running) || IsNan(element))) return IsNan(running) ? element : running;
  if (kind.operation == &MaxOperation()) return Larger(running, element);
  if (kind.operation == &MinOperation()) return Smaller(running, element);
  const auto [left, right] = std::array{static_cast<Wrapping<T>>(running), static_cast<Wrapping<T>>(element)};
  return static_cast<T>(kind.operation->adds ? left + right : left * right);
}

template <class T>
std::vector<T> PlainScan(const Kind& kind, std::vector<T> elements, size_t rows, size_t width, T seed) {
  for (size_t line = 0; line < elements.size() / rows; ++line) {
    T* const first = elements.data() + line / width * rows * width + line % width;
    T running = seed;
    for (size_t step = 0; step < rows; ++step) {
      T& element = first[(kind.reverse ? rows - 1 - step : step) * width];
      const T before = running;
      running = Combine(kind, running, element);
      element = kind.exclusive ? before : running;
    }
  }
  return elements;
}

// A shift of 0 scans in place.
template <class T>
Bytes KernelScan(const Kind& kind, const std::vector<T>& elements, size_t rows, size_t width, T seed,
                 size_t shift, const std::vector<uint32_t>& cuts = {}) {
  Guarded in(Reinterpret<uint8_t>(elements), shift * sizeof(T));
  Guarded out = Guarded::Poisoned(elements.size() * sizeof(T), (shift + 1) * sizeof(T));
  Guarded carry = Guarded::Poisoned(2 * width * sizeof(T), sizeof(T));
  Guarded& result = shift == 0 ? in : out;
  kind.operation->scan(kind, {.in = in.data(),
                              .out = result.data(),
                              .slabs = cuts.empty() ? elements.size() / rows / width : cuts.size() - 1,
                              .rows = rows,
                              .width = width,
                              .seed = &seed,
                              .carry = carry.data(),
                              .cuts = cuts.empty() ? nullptr : cuts.data()});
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

// Two bits for exclusive and reverse, and above them: a sum, a sequential one, a product, a maximum, a
// minimum.
constexpr int kKinds = 20;
Kind KindOf(DType accumulator, int flags) {
  const std::array operations = {&SumOperation(), &SumOperation(), &ProductOperation(), &MaxOperation(),
                                 &MinOperation()};
  return {{accumulator, (flags & 1) != 0, (flags & 2) != 0, flags / 4 == 1}, operations.at(flags / 4)};
}

template <class T>
void CheckLayout(const Kind& kind, size_t rows, size_t width, Random& random) {
  std::vector<T> elements = Elements<T>(random.Between(1, 3) * rows * width, 0.55, random);
  // Where floats are regrouped, only sums that never round can be compared.
  if (std::is_floating_point_v<T> && kind.operation->adds && !kind.sequential) {
    for (T& element : elements) element = static_cast<T>(random.Below(100));
  }
  if (std::is_floating_point_v<T> && !kind.operation->grows) {
    for (T& element : elements) element = static_cast<T>(random.Between(-1000, 1000));
  }
  ASSERT_TRUE(Same(KernelScan<T>(kind, elements, rows, width, 3, random.Below(4)),
                   Reinterpret<uint8_t>(PlainScan<T>(kind, elements, rows, width, 3))))
      << rows << " rows of " << width;
}

template <class T>
void CheckEveryKind(DType accumulator) {
  Random random(1);
  for (int flags = 0; flags < kKinds; ++flags) {
    SCOPED_TRACE(flags);
    const Kind kind = KindOf(accumulator, flags);
    for (const size_t rows : LengthsAround({kRowCut, 5 * kRowCut})) CheckLayout<T>(kind, rows, 1, random);
    for (const size_t width : LengthsAround({256 / sizeof(T)})) {
      for (const size_t rows : {1, 9, 15, 31}) CheckLayout<T>(kind, rows, width, random);
    }
    for (size_t width = 2; width < 10; ++width) {
      for (size_t rows = 2; rows < 7; ++rows) CheckLayout<T>(kind, rows, width, random);
    }
    for (const size_t width : {2, 3, 7, 19, 1031}) CheckLayout<T>(kind, 5 + 2100 / width, width, random);
  }
}

TEST(ScanKernel, Uint32MatchesAPlainLoop) { CheckEveryKind<uint32_t>(DType::kUint32); }
TEST(ScanKernel, Uint64MatchesAPlainLoop) { CheckEveryKind<uint64_t>(DType::kUint64); }
TEST(ScanKernel, Int32MatchesAPlainLoop) { CheckEveryKind<int32_t>(DType::kInt32); }
TEST(ScanKernel, Int64MatchesAPlainLoop) { CheckEveryKind<int64_t>(DType::kInt64); }
TEST(ScanKernel, Float32MatchesAPlainLoop) { CheckEveryKind<float>(DType::kFloat32); }
TEST(ScanKernel, Float64MatchesAPlainLoop) { CheckEveryKind<double>(DType::kFloat64); }

// Scans one slab forwards in two tiles, the first of `cut` rows.
template <class T>
Bytes ScanInTwo(const Kind& kind, std::vector<T> elements, size_t width, size_t cut) {
  const T seed = 0;
  std::vector<T> carry(2 * width);
  T* const rest = elements.data() + cut * width;
  kind.operation->scan(kind, {elements.data(), elements.data(), 1, cut, width, &seed, carry.data()});
  kind.operation->scan(kind, {rest, rest, 1, elements.size() / width - cut, width, &seed, carry.data(), cut});
  return Reinterpret<uint8_t>(elements);
}

TEST(ScanKernel, TheCarryContinuesColumnsThatAreCutAnywhere) {
  Random random(2);
  for (const int exclusive : {0, 1}) {
    const Kind kind = KindOf(DType::kFloat32, exclusive);
    for (const size_t width : {2, 3, 5, 21, 259}) {
      const auto elements = Elements<float>(50 * width, 0, random);
      for (size_t cut = 1; cut < 50; ++cut) {
        EXPECT_TRUE(
            Same(ScanInTwo(kind, elements, width, cut), KernelScan(kind, elements, 50, width, 0.0F, 1)))
            << "width " << width << ", cut at " << cut;
      }
    }
  }
}

template <class T>
std::vector<T> Sums(const std::vector<T>& elements, int flags = 0, size_t shift = 1, size_t width = 1) {
  const Kind kind = KindOf(sizeof(T) == 4 ? DType::kFloat32 : DType::kFloat64, flags);
  return Reinterpret<T>(KernelScan<T>(kind, elements, elements.size() / width, width, 0, shift));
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
class FloatScans : public testing::Test {};
using FloatTypes = testing::Types<float, double>;
TYPED_TEST_SUITE(FloatScans, FloatTypes);

TYPED_TEST(FloatScans, NeverStepDownAndStayStillOnZero) {
  Random random(3);
  for (const size_t length : LengthsAround({kRowCut, 80 * kRowCut})) {
    const auto weights = Weights<TypeParam>(length, random);
    const auto sums = Sums(weights);
    for (size_t i = 1; i < length; ++i)
      ASSERT_TRUE(weights[i] == 0 ? sums[i] == sums[i - 1] : sums[i] >= sums[i - 1]) << i << " of " << length;
  }
}

TYPED_TEST(FloatScans, ExclusiveIsInclusiveMovedOnePlace) {
  Random random(4);
  for (const size_t length : LengthsAround({kRowCut, 5 * kRowCut})) {
    const auto elements = Elements<TypeParam>(length, -0.5, random);
    auto moved = Sums(elements);
    moved.insert(moved.begin(), 0);
    moved.pop_back();
    ASSERT_EQ(Sums(elements, 1), moved) << length;
  }
}

TYPED_TEST(FloatScans, DependNeitherOnAlignmentNorOnTiles) {
  Random random(5);
  const auto elements = Elements<TypeParam>(3 * kRowCut + 3, -0.5, random);
  const auto sums = Sums(elements);
  for (const size_t shift : {0, 2, 3}) EXPECT_EQ(Sums(elements, 0, shift), sums);
  const Kind kind = KindOf(sizeof(TypeParam) == 4 ? DType::kFloat32 : DType::kFloat64, 0);
  for (const size_t blocks : {1, 2, 3})
    EXPECT_TRUE(Same(ScanInTwo(kind, elements, 1, blocks * kRowCut), Reinterpret<uint8_t>(sums)));
}

TYPED_TEST(FloatScans, AShortRowHasTheSameBitsAloneAndInABatch) {
  Random random(8);
  for (size_t length = 2; length < 36; ++length) {
    for (int flags = 0; flags < 4; ++flags) {
      const Kind kind = KindOf(sizeof(TypeParam) == 4 ? DType::kFloat32 : DType::kFloat64, flags);
      const TypeParam seed = random.OneIn(2) ? -0.0 : random.Fraction();
      std::vector<TypeParam> batch;
      Bytes separately;
      for (size_t row = 0; row < 5; ++row) {
        auto elements = Elements<TypeParam>(length, -0.5, random);
        if (row == 1) std::ranges::fill(elements, -0.0);
        if (row == 3) elements.front() = elements.back() = std::numeric_limits<TypeParam>::infinity();
        const Bytes alone = KernelScan(kind, elements, length, 1, seed, 1);
        batch.insert(batch.end(), elements.begin(), elements.end());
        separately.insert(separately.end(), alone.begin(), alone.end());
      }
      for (const size_t shift : {0, 1})
        ASSERT_TRUE(Same(KernelScan(kind, batch, length, 1, seed, shift), separately))
            << length << ", " << flags;
    }
  }
}

TYPED_TEST(FloatScans, AnInfinityDoesNotReachBack) {
  constexpr auto kInfinity = std::numeric_limits<TypeParam>::infinity();
  for (size_t place = 0; place < 11; ++place) {
    std::vector<TypeParam> elements(11, 1);
    elements[place] = kInfinity;
    const auto sums = Sums(elements, 1);
    for (size_t i = 0; i < sums.size(); ++i)
      EXPECT_EQ(sums[i], i > place ? kInfinity : static_cast<TypeParam>(i));
  }
}

TYPED_TEST(FloatScans, ASegmentHasTheBitsOfAScanOfItsOwn) {
  Random random(6);
  for (int round = 0; round < 10 * kKinds; ++round) {
    const Kind kind = KindOf(sizeof(TypeParam) == 4 ? DType::kFloat32 : DType::kFloat64, round % kKinds);
    const size_t width = random.Among({1, 1, 1, 2, 7, 70});
    std::vector<uint32_t> cuts = {0};
    std::vector<TypeParam> all;
    Bytes separately;
    for (size_t left = random.Between(1, 30); left > 0; --left) {
      const size_t rows = random.Between(1, random.OneIn(5) ? 140 : 20);
      const auto segment = Elements<TypeParam>(rows * width, 0.55, random);
      const Bytes alone = KernelScan<TypeParam>(kind, segment, rows, width, 1, 1);
      cuts.push_back(cuts.back() + rows);
      all.insert(all.end(), segment.begin(), segment.end());
      separately.insert(separately.end(), alone.begin(), alone.end());
    }
    ASSERT_TRUE(
        Same(KernelScan<TypeParam>(kind, all, cuts.back(), width, 1, random.Below(3), cuts), separately))
        << round;
  }
}

// Whole numbers, so that 128 bits hold the exact sums.
TYPED_TEST(FloatScans, KeepTheirStatedAccuracy) {
  constexpr int kDigits = std::numeric_limits<TypeParam>::digits;
  constexpr size_t kCount = size_t{1} << 17;
  Random random(7);
  const auto significand = [&] { return static_cast<TypeParam>(random.Bits() >> (64 - kDigits) | 1); };
  const TypeParam equal = significand();
  const std::vector<std::pair<const char*, std::function<TypeParam(size_t)>>> inputs = {
      {"equal", [&](size_t) { return equal; }},
      {"uniform", [&](size_t) { return significand(); }},
      {"spread", [&](size_t) { return std::ldexp(significand(), static_cast<int>(random.Below(50))); }},
      {"each just too small to move the first",
       [&](size_t i) { return i < 2 ? std::ldexp(TypeParam{1}, kDigits + 8) : 255; }},
      {"each vector just too small",
       [&](size_t i) { return i < 2 ? std::ldexp(TypeParam{1}, kDigits + 8) : 63; }},
  };
  for (const auto& [name, element] : inputs) {
    std::vector<TypeParam> elements(kCount);
    for (size_t i = 0; i < kCount; ++i) elements[i] = element(i);
    for (const size_t width : {1, 2, 128}) {
      const auto sums = Sums(elements, 0, 1, width);
      std::vector<__int128> exact(width);
      double worst = 0;
      for (size_t i = 0; i < kCount; ++i) {
        const __int128 sum = exact[i % width] += static_cast<__int128>(elements[i]);
        worst = std::max(worst, std::fabs(static_cast<double>(static_cast<__int128>(sums[i]) - sum) /
                                          static_cast<double>(sum)));
      }
      EXPECT_LE(std::ldexp(worst, kDigits), width == 1 ? 8 : 16) << name << ", width " << width;
    }
  }
}

// Some layouts have several bands, of which only one holds a NaN.
TYPED_TEST(FloatScans, ExtremaKeepTheBitsOfZerosAndNans) {
  constexpr auto kNan = std::numeric_limits<TypeParam>::quiet_NaN();
  Random random(9);
  for (int round = 0; round < 1200; ++round) {
    Kind kind = KindOf(sizeof(TypeParam) == 4 ? DType::kFloat32 : DType::kFloat64, 12 + round % 8);
    kind.skip_nan = random.OneIn(2);
    const size_t width = random.Between(1, 9);
    const size_t rows = random.OneIn(10) ? 4500 / width : random.Between(1, random.OneIn(2) ? 6 : 70);
    std::vector<TypeParam> elements(random.Between(1, 3) * rows * width);
    for (TypeParam& element : elements)
      element = random.Among<TypeParam>({0.0, -0.0, static_cast<TypeParam>(round % 3 - 1)});
    for (size_t left = random.Below(3); left > 0; --left) random.Among(elements) = left == 1 ? kNan : -kNan;
    const auto seed = random.Among<TypeParam>({kNan, -0.0, -2, 2});
    ASSERT_TRUE(Same(KernelScan(kind, elements, rows, width, seed, random.Below(3)),
                     Reinterpret<uint8_t>(PlainScan(kind, elements, rows, width, seed))))
        << round;
  }
}

TYPED_TEST(FloatScans, ANanSpreadsThroughExtremaAndReachesNothingEarlier) {
  for (const int flags : {12, 14, 16, 18}) {
    for (const size_t width : {1, 7}) {
      for (size_t place = 0; place < 40; ++place) {
        std::vector<TypeParam> elements(40 * width, 1);
        std::fill_n(elements.begin() + place * width, width, NAN);
        const auto results = Sums(elements, flags, 1, width);
        for (size_t i = 0; i < results.size(); ++i)
          ASSERT_EQ(std::isnan(results[i]), (flags & 2) != 0 ? i / width <= place : i / width >= place);
      }
    }
  }
}

}  // namespace
}  // namespace scanpad::test
