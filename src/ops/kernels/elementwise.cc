#include "ops/kernels/elementwise.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <type_traits>

#include "kernels/copy.h"
#include "kernels/loops.h"
#include "kernels/simd.h"
#include "ops/kernels/extremes.h"
#include "ops/kernels/remainder.h"

namespace scanpad {
namespace {

template <class T>
T Divide(T left, T right) {
  if constexpr (std::is_integral_v<T> && std::is_signed_v<T>) {
    // Dividing the lowest integer by -1 would trap.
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

// The kernels take a block of several vectors at a time, and then single elements.
constexpr size_t kBlockBytes = 4 * kVectorBytes;

// Walks an operand block by block. For a splat it does not advance.
template <class T, size_t kBlock>
struct Cursor {
  static_assert(kBlock <= kSplatElements);

  explicit Cursor(Elements elements)
      : at(reinterpret_cast<const T*>(elements.data)), step(elements.is_splat ? 0 : kBlock) {}
  void Advance() { at += step; }

  const T* at;
  size_t step;
};

template <class T, class Apply>
[[gnu::noinline]] void MapPairs(Elements left, Elements right, void* result, size_t count, Apply apply) {
  constexpr size_t kBlock = kBlockBytes / sizeof(T);
  Cursor<T, kBlock> a(left);
  Cursor<T, kBlock> b(right);
  auto* out = static_cast<T*>(result);
  for (const T* const end = out + count / kBlock * kBlock; out != end;
       out += kBlock, a.Advance(), b.Advance()) {
#pragma clang loop vectorize(assume_safety) vectorize_width(kLanes<T>) interleave_count(4)
    for (size_t i = 0; i < kBlock; ++i) out[i] = apply(a.at[i], b.at[i]);
  }
#pragma clang loop vectorize(disable)
  for (size_t i = 0; i < count % kBlock; ++i) out[i] = apply(a.at[i], b.at[i]);
}

// For operations that have no vector instruction.
template <class T, class Apply>
void MapScalarPairs(Elements left, Elements right, void* out, size_t count, Apply apply) {
  Cursor<T, 1> a(left);
  Cursor<T, 1> b(right);
#pragma clang loop vectorize(disable)
  for (size_t i = 0; i < count; ++i, a.Advance(), b.Advance()) static_cast<T*>(out)[i] = apply(*a.at, *b.at);
}

// out[i] = holds(left[i], right[i]), or its negation if `negated`. `holds` must accept both vectors and
// scalars.
template <class T, class Holds>
[[gnu::noinline]] void ComparePairs(Elements left, Elements right, uint8_t* out, size_t count, Holds holds,
                                    bool negated = false) {
  const Tag<T> d;
  const Tag<int32_t> words;
  const Tag<uint8_t> bytes;
  const auto ones = Opaque(hn::Set(bytes, 1));
  const auto flip = hn::Set(bytes, negated ? 1 : 0);
  Cursor<T, kVectorBytes> a(left);
  Cursor<T, kVectorBytes> b(right);
  const auto mask = [&](size_t i) {
    return hn::BitCast(words, hn::VecFromMask(d, holds(hn::LoadU(d, a.at + i), hn::LoadU(d, b.at + i))));
  };
  // `four` and `eight` give the masks of that many elements in one vector. Narrowing saturates, so all ones
  // stay all ones. A 64-bit mask narrows to two equal 16-bit lanes, which are then read as one 32-bit lane.
  const auto four = [&](size_t i) {
    if constexpr (sizeof(T) == 4) return mask(i);
    return hn::BitCast(words, hn::OrderedDemote2To(Tag<int16_t>(), mask(i), mask(i + 2)));
  };
  const auto eight = [&](size_t i) { return hn::OrderedDemote2To(Tag<int16_t>(), four(i), four(i + 4)); };
  for (; count >= kVectorBytes; count -= kVectorBytes, out += kVectorBytes, a.Advance(), b.Advance()) {
    const auto all = hn::BitCast(bytes, hn::OrderedDemote2To(Tag<int8_t>(), eight(0), eight(8)));
    hn::StoreU(hn::Xor(hn::And(all, ones), flip), bytes, out);
  }
#pragma clang loop vectorize(disable)
  for (size_t i = 0; i < count; ++i) out[i] = holds(a.at[i], b.at[i]) != negated ? 1 : 0;
}

// Selects 16 elements of kSize bytes each. `is_other` has one mask byte for each element, and each step of
// the recursion doubles the width of those masks.
template <size_t kSize>
HWY_INLINE void Blend(hn::Vec<Tag<uint8_t>> is_other, const uint8_t* chosen, const uint8_t* other,
                      uint8_t* out) {
  const Tag<uint8_t> d;
  if constexpr (kSize == 1) {
    hn::StoreU(hn::IfVecThenElse(is_other, hn::LoadU(d, other), hn::LoadU(d, chosen)), d, out);
  } else {
    constexpr size_t kHalf = kSize / 2 * kVectorBytes;
    Blend<kSize / 2>(hn::InterleaveLower(d, is_other, is_other), chosen, other, out);
    Blend<kSize / 2>(hn::InterleaveUpper(d, is_other, is_other), chosen + kHalf, other + kHalf, out + kHalf);
  }
}

// Handles whole blocks of 16 elements, and returns how many elements that was.
template <size_t kSize>
[[gnu::noinline]] size_t SelectBlocks(Elements condition, Elements chosen, Elements other, uint8_t* out,
                                      size_t count) {
  const Tag<uint8_t> d;
  using Element = std::array<uint8_t, kSize>;
  Cursor<uint8_t, kVectorBytes> flags(condition);
  Cursor<Element, kVectorBytes> a(chosen);
  Cursor<Element, kVectorBytes> b(other);
  for (size_t left = count / kVectorBytes; left > 0; --left, flags.Advance(), a.Advance(), b.Advance()) {
    Blend<kSize>(hn::VecFromMask(d, hn::Eq(hn::LoadU(d, flags.at), hn::Zero(d))), a.at->data(), b.at->data(),
                 out);
    out += kSize * kVectorBytes;
  }
  return count - count % kVectorBytes;
}

}  // namespace

void Combine(Arithmetic operation, DType type, Elements left, Elements right, void* out, size_t count) {
  WithWideType(type, [&]<class T>(T) {
    using W = Wrapping<T>;
    // Vectors have no integer division, and few operations on 64-bit integers.
    constexpr bool kIsLong = std::is_integral_v<T> && sizeof(T) == 8;
    const auto map = [&]<bool kInVectors>(std::bool_constant<kInVectors>, auto apply) {
      if constexpr (kInVectors) {
        MapPairs<T>(left, right, out, count, apply);
      } else {
        MapScalarPairs<T>(left, right, out, count, apply);
      }
    };
    switch (operation) {
      case Arithmetic::kAdd: return MapPairs<W>(left, right, out, count, std::plus<W>());
      case Arithmetic::kSub: return MapPairs<W>(left, right, out, count, std::minus<W>());
      case Arithmetic::kMul: return MapPairs<W>(left, right, out, count, std::multiplies<W>());
      case Arithmetic::kDiv: return map(std::is_floating_point<T>(), [](T a, T b) { return Divide(a, b); });
      case Arithmetic::kMin:
        return map(std::bool_constant<!kIsLong>(), [](T a, T b) { return Smaller(a, b); });
      case Arithmetic::kMax:
        return map(std::bool_constant<!kIsLong>(), [](T a, T b) { return Larger(a, b); });
      case Arithmetic::kMod:
      case Arithmetic::kRemainder:
        return map(std::false_type(),
                   [=](T a, T b) { return Remainder(a, b, operation == Arithmetic::kMod); });
    }
  });
}

void Compare(Comparison comparison, DType type, Elements left, Elements right, uint8_t* out, size_t count) {
  WithWideType(type, [&]<class T>(T) {
    switch (comparison) {
      case Comparison::kEqual: return ComparePairs<Wrapping<T>>(left, right, out, count, std::equal_to<>());
      case Comparison::kLess: return ComparePairs<T>(left, right, out, count, std::less<>());
      case Comparison::kLessOrEqual:
        if constexpr (std::is_integral_v<T>) {
          // NOLINTNEXTLINE(readability-suspicious-call-argument): a <= b is !(b < a)
          return ComparePairs<T>(right, left, out, count, std::less<>(), true);
        } else {
          return ComparePairs<T>(left, right, out, count, std::less_equal<>());
        }
    }
  });
}

void ApplyLogic(Logic logic, Elements left, Elements right, uint8_t* out, size_t count) {
  // NOLINTNEXTLINE(modernize-min-max-use-initializer-list): this form is vectorised
  const auto both = [](uint8_t a, uint8_t b) { return std::min(std::min(a, b), uint8_t{1}); };
  const auto either = [](uint8_t a, uint8_t b) { return std::min(std::max(a, b), uint8_t{1}); };
  switch (logic) {
    case Logic::kNot:
      return MapPairs<uint8_t>(left, left, out, count, [](uint8_t a, uint8_t /*same*/) { return a == 0; });
    case Logic::kAnd: return MapPairs<uint8_t>(left, right, out, count, both);
    case Logic::kOr: return MapPairs<uint8_t>(left, right, out, count, either);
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

void Select(size_t size, Elements condition, Elements chosen, Elements other, void* out, size_t count) {
  auto* const result = static_cast<uint8_t*>(out);
  size_t done = 0;
  switch (size) {
    case 1: done = SelectBlocks<1>(condition, chosen, other, result, count); break;
    case 2: done = SelectBlocks<2>(condition, chosen, other, result, count); break;
    case 4: done = SelectBlocks<4>(condition, chosen, other, result, count); break;
    case 8: done = SelectBlocks<8>(condition, chosen, other, result, count); break;
    default: break;
  }
  for (; done < count; ++done) {
    const Elements& source = condition.data[condition.is_splat ? 0 : done] != 0 ? chosen : other;
    const uint8_t* const from = source.data + (source.is_splat ? 0 : done * size);
    if (from != result + done * size) CopyStrided(result + done * size, from, size);
  }
}

}  // namespace scanpad
