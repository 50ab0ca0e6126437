#include "ops/kernels/elementwise.h"

#include <cmath>
#include <limits>

#include "support/expect.h"
#include "support/guarded.h"

namespace scanpad::test {
namespace {

using enum Arithmetic;

template <class T>
T PlainFloat(Arithmetic operation, T left, T right) {
  switch (operation) {
    case kAdd: return left + right;
    case kSub: return left - right;
    case kMul: return left * right;
    case kDiv: return left / right;
    case kMin: return std::isnan(left) || std::isnan(right) ? NAN : std::min(left, right);
    case kMax: return std::isnan(left) || std::isnan(right) ? NAN : std::max(left, right);
    default: return std::fmod(left, right);
  }
}

// In 128 bits only a product can overflow.
__int128 PlainInteger(Arithmetic operation, __int128 left, __int128 right) {
  switch (operation) {
    case kAdd: return left + right;
    case kSub: return left - right;
    case kMul: return static_cast<uint64_t>(left) * static_cast<uint64_t>(right);
    case kDiv: return left / right;
    case kMod: return (left % right + right) % right;
    case kRemainder: return left % right;
    case kMin: return std::min(left, right);
    default: return std::max(left, right);
  }
}

template <class T>
T Plain(Arithmetic operation, T left, T right) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(PlainInteger(operation, left, right));
  } else {
    return PlainFloat(operation, left, right);
  }
}

// Small numbers, large ones and the corners of the type. No integer is zero.
template <class T>
std::vector<T> Operands(size_t count, Random& random) {
  using Limits = std::numeric_limits<T>;
  std::vector<T> values(count);
  for (T& value : values) {
    value = random.Among<T>({static_cast<T>(random.Between(-9, 9)), static_cast<T>(random.Bits()),
                             static_cast<T>(-1),
                             random.Among({Limits::lowest(), Limits::max(), Limits::infinity(),
                                           Limits::quiet_NaN(), Limits::denorm_min()})});
    if (std::is_integral_v<T> && value == 0) value = 7;
  }
  return values;
}

// Any NaN equals any other.
template <class T>
testing::AssertionResult SameNumbers(const Bytes& bytes, const std::vector<T>& want) {
  const std::vector<T> got = Reinterpret<T>(bytes);
  for (size_t i = 0; i < want.size(); ++i) {
    if (got[i] != want[i] && !(std::isnan(got[i]) && std::isnan(want[i])))
      return testing::AssertionFailure()
             << got[i] << " is not " << want[i] << " at " << i << " of " << want.size();
  }
  return testing::AssertionSuccess();
}

template <class T>
class WideType : public testing::Test {
 protected:
  static DType Type() {
    if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? DType::kFloat32 : DType::kFloat64;
    if (std::is_signed_v<T>) return sizeof(T) == 4 ? DType::kInt32 : DType::kInt64;
    return sizeof(T) == 4 ? DType::kUint32 : DType::kUint64;
  }
  static Guarded Hold(const std::vector<T>& values, Random& random) {
    return {Reinterpret<uint8_t>(values), random.Below(4) * sizeof(T)};
  }
};
using WideTypes = testing::Types<float, double, int32_t, uint32_t, int64_t, uint64_t>;
TYPED_TEST_SUITE(WideType, WideTypes);

TYPED_TEST(WideType, CombineMatchesAPlainLoop) {
  Random random(1);
  for (const Arithmetic operation : {kAdd, kSub, kMul, kDiv, kMod, kRemainder, kMin, kMax}) {
    if (operation == kMod && std::is_floating_point_v<TypeParam>) continue;
    for (const size_t count : LengthsAround({64})) {
      auto want = Operands<TypeParam>(count, random);
      const auto rights = Operands<TypeParam>(count, random);
      std::array buffers = {this->Hold(want, random), this->Hold(rights, random),
                            Guarded::Poisoned(count * sizeof(TypeParam), sizeof(TypeParam))};
      Guarded& out = random.Among(buffers);
      Combine(operation, this->Type(), buffers[0].data(), buffers[1].data(), out.data(), count);
      for (size_t i = 0; i < count; ++i) want[i] = Plain(operation, want[i], rights[i]);
      ASSERT_TRUE(SameNumbers(out.bytes(), want)) << "operation " << static_cast<int>(operation);
    }
  }
}

TYPED_TEST(WideType, CompareMatchesAPlainLoop) {
  Random random(2);
  for (const Comparison comparison : {Comparison::kEqual, Comparison::kLess, Comparison::kLessOrEqual}) {
    for (const size_t count : LengthsAround({64})) {
      const auto lefts = Operands<TypeParam>(count, random);
      const auto rights = Operands<TypeParam>(count, random);
      Guarded out = Guarded::Poisoned(count, random.Below(16));
      Compare(comparison, this->Type(), this->Hold(lefts, random).data(), this->Hold(rights, random).data(),
              out.data(), count);
      Bytes want(count);
      for (size_t i = 0; i < count; ++i) {
        const bool holds = (comparison != Comparison::kLess && lefts[i] == rights[i]) ||
                           (comparison != Comparison::kEqual && lefts[i] < rights[i]);
        want[i] = holds ? 1 : 0;
      }
      ASSERT_TRUE(Same(out.bytes(), want)) << "comparison " << static_cast<int>(comparison);
    }
  }
}

TYPED_TEST(WideType, AnOperandThatRepeatsIsAsGoodAsAFullOne) {
  Random random(6);
  for (const size_t count : LengthsAround({kSplatElements, 200})) {
    const TypeParam element = Operands<TypeParam>(1, random)[0];
    Guarded varied = this->Hold(Operands<TypeParam>(count, random), random);
    Guarded full = this->Hold(std::vector<TypeParam>(count, element), random);
    Guarded few = this->Hold(std::vector<TypeParam>(kSplatElements, element), random);
    const Bytes flags = RandomBytes(count, random);
    const auto operation = random.Among({kAdd, kSub, kMul, kDiv, kRemainder, kMin, kMax});
    const auto comparison = random.Among({Comparison::kEqual, Comparison::kLess, Comparison::kLessOrEqual});
    const bool is_left = random.OneIn(2);
    std::array<std::vector<TypeParam>, 2> combined;
    std::array<Bytes, 2> compared;
    std::array<Bytes, 2> selected;
    for (const bool repeats : {false, true}) {
      Elements left(repeats ? few.data() : full.data(), repeats);
      Elements right(varied.data());
      if (!is_left) std::swap(left, right);
      const size_t turn = repeats ? 1 : 0;
      combined[turn].resize(count);
      compared[turn].resize(count);
      selected[turn].resize(count * sizeof(TypeParam));
      Combine(operation, this->Type(), left, right, combined[turn].data(), count);
      Compare(comparison, this->Type(), left, right, compared[turn].data(), count);
      Select(sizeof(TypeParam), flags.data(), left, right, selected[turn].data(), count);
    }
    ASSERT_TRUE(SameNumbers(Reinterpret<uint8_t>(combined[1]), combined[0]));
    ASSERT_TRUE(Same(compared[1], compared[0]));
    ASSERT_TRUE(Same(selected[1], selected[0]));
  }
}

Bytes Flags(size_t count, Random& random) {
  Bytes flags(count);
  for (uint8_t& flag : flags) flag = random.Among<uint8_t>({0, 0, 0, 1, 2, 128});
  return flags;
}

TEST(ApplyLogic, TakesAnyByteButZeroAsTrue) {
  Random random(4);
  for (const Logic logic : {Logic::kNot, Logic::kAnd, Logic::kOr}) {
    for (const size_t count : LengthsAround({64})) {
      const Bytes left = Flags(count, random);
      const Bytes right = Flags(count, random);
      Guarded out = Guarded::Poisoned(count, random.Below(16));
      ApplyLogic(logic, left.data(), logic == Logic::kNot ? nullptr : right.data(), out.data(), count);
      Bytes want(count);
      for (size_t i = 0; i < count; ++i) {
        const int trues = (left[i] != 0 ? 1 : 0) + (right[i] != 0 ? 1 : 0);
        const bool holds = logic == Logic::kNot ? left[i] == 0 : trues >= (logic == Logic::kAnd ? 2 : 1);
        want[i] = holds ? 1 : 0;
      }
      ASSERT_TRUE(Same(out.bytes(), want)) << "logic " << static_cast<int>(logic);
    }
  }
}

TEST(Select, ChoosesElementsOfEveryWidth) {
  Random random(5);
  for (const size_t size : {1, 2, 4, 8, 16}) {
    for (const size_t count : LengthsAround({64})) {
      const Bytes condition = Flags(count, random);
      const Bytes chosen = RandomBytes(count * size, random);
      const Bytes other = RandomBytes(count * size, random);
      Guarded out = Guarded::Poisoned(count * size, std::min<size_t>(size, 4));
      Select(size, condition.data(), chosen.data(), other.data(), out.data(), count);
      Bytes want(count * size);
      for (size_t i = 0; i < want.size(); ++i) want[i] = condition[i / size] != 0 ? chosen[i] : other[i];
      ASSERT_TRUE(Same(out.bytes(), want)) << count << " of " << size << " bytes";
    }
  }
}

TEST(FindZero, LooksAtWholeIntegers) {
  constexpr size_t kCount = 20;
  for (const size_t size : {1, 2, 4, 8}) {
    for (size_t zero = 0; zero <= kCount; ++zero) {
      Bytes integers(kCount * size);
      for (size_t i = 0; i < kCount; ++i) integers[i * size + i % size] = i == zero ? 0 : 1;
      EXPECT_EQ(FindZero(size, integers.data(), kCount), zero);
    }
  }
}

}  // namespace
}  // namespace scanpad::test
