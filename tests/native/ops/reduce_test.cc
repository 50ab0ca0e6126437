#include "ops/kernels/reduce.h"

#include <limits>

#include "kernels/loops.h"
#include "ops/kernels/extremes.h"
#include "support/expect.h"
#include "support/guarded.h"

namespace scanpad::test {
namespace {

// Reduces one column in the order that reduce.cc describes.
template <class T>
T PlainReduce(Reduction reduction, const T* in, size_t length, size_t inner) {
  const auto join = [&](T left, T right) {
    if (reduction == Reduction::kMax) return Larger(left, right);
    return static_cast<T>(static_cast<Wrapping<T>>(left) + static_cast<Wrapping<T>>(right));
  };
  if (inner < 16 && length > 512) {
    const size_t half = length / 2;
    return join(PlainReduce(reduction, in, half, inner),
                PlainReduce(reduction, in + half * inner, length - half, inner));
  }
  T result = in[0];
  size_t done = 1;
  if (inner == 1 && length > 16) {
    done += (length - 1) / 8 * 8;
    for (size_t first = 1; first <= 8; ++first) {
      T partial = in[first];
      for (size_t i = first + 8; i < done; i += 8) partial = join(partial, in[i]);
      result = join(result, partial);
    }
  }
  for (; done < length; ++done) result = join(result, in[done * inner]);
  return result;
}

template <class T>
std::vector<T> Elements(Reduction reduction, size_t count, Random& random) {
  std::vector<T> elements(count);
  if constexpr (std::is_integral_v<T>) {
    for (T& element : elements) element = static_cast<T>(random.Bits());
  } else {
    const bool ties = reduction == Reduction::kMax && random.OneIn(2);
    for (T& element : elements)
      element = ties ? random.Among<T>({0.0, -0.0, -1}) : static_cast<T>(random.Fraction() - 0.5);
    if (random.OneIn(3)) random.Among(elements) = std::numeric_limits<T>::quiet_NaN();
  }
  return elements;
}

template <class T>
void CheckEveryLayout(Reduction reduction, DType type) {
  Random random(3);
  const auto check = [&](size_t outer, size_t length, size_t inner) {
    const std::vector<T> elements = Elements<T>(reduction, outer * length * inner, random);
    std::vector<T> want(outer * inner);
    for (size_t i = 0; i < want.size(); ++i)
      want[i] = PlainReduce(reduction, &elements[i / inner * length * inner + i % inner], length, inner);
    Guarded in(Reinterpret<uint8_t>(elements), random.Below(4) * sizeof(T));
    Guarded out = Guarded::Poisoned(want.size() * sizeof(T), sizeof(T));
    Reduce(reduction, type, in.data(), out.data(), outer, length, inner);
    ASSERT_TRUE(Same(out.bytes(), Reinterpret<uint8_t>(want))) << outer << " x " << length << " x " << inner;
  };
  for (const size_t length : LengthsAround({512, 1024})) {
    check(random.Between(1, 3), length, 1);
    check(random.Between(1, 3), length, random.Between(2, 17));
  }
  for (const size_t inner : LengthsAround({64})) check(random.Between(1, 3), random.Between(1, 20), inner);
  // These have several bands.
  check(6000, 3, 1);
  check(2, 1100, 17);
  check(2, 18, 2100);
}

template <class T>
void CheckBoth(DType type) {
  CheckEveryLayout<T>(Reduction::kSum, type);
  CheckEveryLayout<T>(Reduction::kMax, type);
}

TEST(Reduce, Float32HasTheBitsOfAPlainLoop) { CheckBoth<float>(DType::kFloat32); }
TEST(Reduce, Float64HasTheBitsOfAPlainLoop) { CheckBoth<double>(DType::kFloat64); }
TEST(Reduce, Int32MatchesAPlainLoop) { CheckBoth<int32_t>(DType::kInt32); }
TEST(Reduce, Uint32MatchesAPlainLoop) { CheckBoth<uint32_t>(DType::kUint32); }
TEST(Reduce, Int64MatchesAPlainLoop) { CheckBoth<int64_t>(DType::kInt64); }
TEST(Reduce, Uint64MatchesAPlainLoop) { CheckBoth<uint64_t>(DType::kUint64); }
TEST(Reduce, MaximaOfBytesMatchAPlainLoop) {
  CheckEveryLayout<int8_t>(Reduction::kMax, DType::kInt8);
  CheckEveryLayout<uint8_t>(Reduction::kMax, DType::kUint8);
}

}  // namespace
}  // namespace scanpad::test
