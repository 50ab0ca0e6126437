#include "image/kernels/pixels.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <type_traits>

#include "kernels/simd.h"

namespace scanpad {
namespace {

constexpr Tag<uint8_t> d8;
constexpr Tag<float> df;
constexpr Tag<double> dd;
constexpr hn::FixedTag<float, 2> pair;
constexpr hn::FixedTag<float, 1> single;

template <class T>
HWY_INLINE void NormaliseAs(const T* in, T* out, size_t count, const Normalisation by) {
  const auto apply = [&](auto values, size_t at) {
    const auto centred = hn::Sub(hn::Mul(values, hn::LoadU(dd, by.scale + at)), hn::LoadU(dd, by.mean + at));
    return by.std == nullptr ? centred : hn::Div(centred, hn::LoadU(dd, by.std + at));
  };
  const size_t advance = kLanes<T> % by.period;
  size_t at = 0;
  size_t i = 0;
  for (; i + kLanes<T> <= count; i += kLanes<T>) {
    if constexpr (std::is_same_v<T, float>) {
      const auto low = hn::DemoteTo(pair, apply(hn::PromoteTo(dd, hn::LoadU(pair, in + i)), at));
      const auto high = hn::DemoteTo(pair, apply(hn::PromoteTo(dd, hn::LoadU(pair, in + i + 2)), at + 2));
      hn::StoreU(hn::Combine(df, high, low), df, out + i);
    } else {
      hn::StoreU(apply(hn::LoadU(dd, in + i), at), dd, out + i);
    }
    at += advance;
    if (at >= by.period) at -= by.period;
  }
#pragma clang loop vectorize(disable)
  for (; i < count; ++i, ++at) {
    out[i] = static_cast<T>((in[i] * by.scale[at] - by.mean[at]) / (by.std == nullptr ? 1 : by.std[at]));
  }
}

// in[0] and in[stride], in the lower half.
HWY_INLINE auto PickPair(const float* in, size_t stride) {
  const auto load = [](const float* element) { return hn::ResizeBitCast(df, hn::LoadU(single, element)); };
  return hn::InterleaveLower(df, load(in), load(in + stride));
}

HWY_INLINE auto PickPair(const uint16_t* in, size_t stride) {
  const uint64_t both = in[0] | uint64_t{in[stride]} << 32;
  return hn::BitCast(Tag<int32_t>(), hn::Set(Tag<uint64_t>(), both));
}

template <class T>
HWY_INLINE void PickNormalised(const T* in, size_t stride, float* out, size_t count,
                               const Normalisation& by) {
  const auto scale = hn::Set(dd, *by.scale);
  const auto mean = hn::Set(dd, *by.mean);
  const bool divides = by.std != nullptr;
  const auto std = hn::Set(dd, divides ? *by.std : 1);
  const auto apply = [&](const T* first, size_t step) {
    const auto centred = hn::Sub(hn::Mul(hn::PromoteLowerTo(dd, PickPair(first, step)), scale), mean);
    return hn::DemoteTo(pair, divides ? hn::Div(centred, std) : centred);
  };
  size_t i = 0;
  for (; i + 4 <= count; i += 4, in += 4 * stride) {
    hn::StoreU(hn::Combine(df, apply(in + 2 * stride, stride), apply(in, stride)), df, out + i);
  }
  for (; i < count; ++i, in += stride) out[i] = hn::GetLane(apply(in, 0));
}

template <size_t kBytes>
void LookUpEntries(uint8_t* to, const uint8_t* from, const uint8_t* table, Loop loop) {
  HWY_UNROLL(4)
  for (size_t i = 0; i < loop.count; ++i, to += loop.to, from += loop.from) {
    hwy::CopyBytes<kBytes>(table + *from * kBytes, to);
  }
}

// Applies `lines` to four bytes at each step of `loop`. `pick` isolates them from 16 as four integers, each
// of which is its byte divided by `unit`: a byte left in place as 0xAB00 has the unit 1 / 256.
template <class Pick>
HWY_INLINE void ApplySplitLines(uint8_t* to, const uint8_t* from, const SplitLines& lines, float unit,
                                Loop loop, const Pick& pick) {
  const auto slope_high = hn::Mul(hn::LoadU(df, lines.slope_high.data()), hn::Set(df, unit));
  const auto slope_low = hn::Mul(hn::LoadU(df, lines.slope_low.data()), hn::Set(df, unit));
  const auto offset_high = hn::LoadU(df, lines.offset_high.data());
  const auto offset_low = hn::LoadU(df, lines.offset_low.data());
  const auto each = [&](const auto& line) {
    HWY_UNROLL(4)
    for (size_t i = 0; i < loop.count; ++i, to += loop.to, from += loop.from) {
      const auto x = hn::ConvertTo(df, hn::BitCast(Tag<int32_t>(), pick(hn::LoadU(d8, from))));
      hn::StoreU(hn::BitCast(d8, line(hn::Mul(x, slope_high), hn::Mul(x, slope_low))), d8, to);
    }
  };
  if (hn::AllTrue(df, hn::Eq(hn::Or(offset_high, offset_low), hn::Zero(df)))) {
    each([](auto high, auto low) { return hn::Add(high, low); });
  } else {
    each([&](auto high, auto low) { return hn::Add(hn::Add(high, offset_high), hn::Add(low, offset_low)); });
  }
}

// The nearest float32 that does not underflow when RgbaToFloats multiplies it by as little as 2^-16.
float Scalable(double value) { return static_cast<float>(value * 0x1p-16) * 0x1p16F; }

}  // namespace

void Normalise(const float* in, float* out, size_t count, const Normalisation& by) {
  NormaliseAs(in, out, count, by);
}

void Normalise(const double* in, double* out, size_t count, const Normalisation& by) {
  NormaliseAs(in, out, count, by);
}

void PickFloats(const float* in, size_t stride, float* out, size_t count, const Normalisation* by) {
  if (by != nullptr) return PickNormalised(in, stride, out, count, *by);
  size_t i = 0;
  for (; i + 4 <= count; i += 4, in += 4 * stride) {
    hn::StoreU(hn::ConcatLowerLower(df, PickPair(in + 2 * stride, stride), PickPair(in, stride)), df,
               out + i);
  }
  for (; i < count; ++i, in += stride) hwy::CopyBytes<sizeof(float)>(in, out + i);
}

void PickFloats(const uint16_t* in, size_t stride, float* out, size_t count, const Normalisation* by) {
  const double one = 1;
  const double zero = 0;
  PickNormalised(in, stride, out, count, by != nullptr ? *by : Normalisation{&one, &zero, nullptr, 1});
}

void LookUp(uint8_t* to, const uint8_t* from, const uint8_t* table, size_t entry_bytes, Loop loop) {
  if (entry_bytes == 2) return LookUpEntries<2>(to, from, table, loop);
  if (entry_bytes == 4) return LookUpEntries<4>(to, from, table, loop);
  LookUpEntries<8>(to, from, table, loop);
}

void SplitLines::Set(size_t lane, double slope, double offset) {
  // The high parts must be multiples of 2^-24 times the power of two just above `largest`, so that their sum
  // is exact in float32. Adding and subtracting `shifter` rounds to such a multiple. The factor just below 1
  // keeps one more bit when `largest` is itself a power of two, as it is for a scale of 1 / 255.
  constexpr uint64_t kExponent = uint64_t{0x7FF} << 52;
  const double largest =
      std::max({std::fabs(255 * slope), std::fabs(offset), std::fabs(255 * slope + offset)});
  const double shifter =
      std::bit_cast<double>(std::bit_cast<uint64_t>((1 - 0x1p-30) * largest) & kExponent) * 0x3p28;
  slope_high[lane] = Scalable(slope + shifter - shifter);
  slope_low[lane] = Scalable(slope - slope_high[lane]);
  offset_high[lane] = static_cast<float>(offset + shifter - shifter);
  offset_low[lane] = static_cast<float>(offset - offset_high[lane]);
}

void BytesToFloats(uint8_t* to, const uint8_t* from, const BytePattern& pattern, const SplitLines& lines,
                   Loop loop) {
  const auto sources = hn::LoadU(d8, pattern.sources.data());
  ApplySplitLines(to, from, lines, 1, loop,
                  [&](auto bytes) { return hn::TableLookupBytesOr0(bytes, sources); });
}

void RgbaToFloats(uint8_t* to, const uint8_t* from, size_t channel, const SplitLines& lines, size_t count) {
  const int32_t place = 1 << (8 * channel);
  const auto mask = hn::BitCast(d8, hn::Set(Tag<int32_t>(), 0xFF * place));
  ApplySplitLines(to, from, lines, 1 / static_cast<float>(place), {count, kVectorBytes, kVectorBytes},
                  [&](auto bytes) { return hn::And(bytes, mask); });
}

bool SameVectors(const uint8_t* first, const uint8_t* second, size_t count) {
  for (size_t at = 0; at < count * kVectorBytes; at += kVectorBytes) {
    if (!hn::AllTrue(d8, hn::Eq(hn::LoadU(d8, first + at), hn::LoadU(d8, second + at)))) return false;
  }
  return true;
}

}  // namespace scanpad
