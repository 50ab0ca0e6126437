#include "kernels/narrow.h"

#include <array>
#include <cstring>

#include "kernels/simd.h"

namespace scanpad {
namespace {

constexpr Tag<int32_t> di;
constexpr Tag<uint32_t> du;
constexpr Tag<float> df;
using Bits = hn::Vec<Tag<int32_t>>;

constexpr int32_t kFloatInfinity = 0x7F800000;
constexpr int32_t kFloatMagnitude = 0x7FFFFFFF;
// The difference between the exponent biases of float32 and float16, in float32's exponent field.
constexpr int32_t kRebias = (127 - 15) << 23;
constexpr int32_t kSmallestNormalHalf = kRebias + (1 << 23);

HWY_INLINE Bits Splat(int32_t bits) { return hn::Set(di, bits); }
HWY_INLINE auto AsFloat(Bits bits) { return hn::BitCast(df, bits); }
HWY_INLINE Bits HighHalf(Bits bits) { return hn::BitCast(di, hn::ShiftRight<16>(hn::BitCast(du, bits))); }

// Highway's own emulation of float16 loses infinity and NaN. `half` is sign-extended.
HWY_INLINE Bits FromFloat16(Bits half) {
  const Bits magnitude = hn::And(half, Splat(0x7FFF));
  const Bits normal = hn::Add(hn::ShiftLeft<13>(magnitude), Splat(kRebias));
  const Bits special = hn::And(hn::VecFromMask(di, hn::Gt(magnitude, Splat(0x7BFF))), Splat(kFloatInfinity));
  const Bits subnormal = hn::BitCast(di, hn::Mul(hn::ConvertTo(df, magnitude), hn::Set(df, 0x1p-24F)));
  const Bits value = hn::IfThenElse(hn::Lt(magnitude, Splat(0x400)), subnormal, hn::Or(normal, special));
  return hn::Or(value, hn::AndNot(Splat(kFloatMagnitude), half));
}

// Adding 2^13 times the value's own power of two makes the hardware round at float16's last place.
// The sum's low bits then hold the significand, whose leading one carries into the exponent.
HWY_INLINE Bits ToFloat16(Bits bits) {
  const Bits magnitude = hn::And(bits, Splat(kFloatMagnitude));
  const Bits capped = hn::Min(magnitude, Splat(0x47800000));  // 65536, which comes out as infinity
  const Bits power = hn::Max(hn::And(capped, Splat(kFloatInfinity)), Splat(kSmallestNormalHalf));
  const Bits shifter = hn::Add(power, Splat(13 << 23));
  const Bits significand = hn::Sub(hn::BitCast(di, hn::Add(AsFloat(capped), AsFloat(shifter))), shifter);
  const Bits value = hn::Add(hn::ShiftRight<13>(hn::Sub(power, Splat(kSmallestNormalHalf))), significand);
  const Bits quiet = hn::And(hn::VecFromMask(di, hn::Gt(magnitude, Splat(kFloatInfinity))), Splat(0x200));
  return hn::Or3(value, quiet, HighHalf(hn::Xor(bits, magnitude)));
}

HWY_INLINE Bits ToBfloat16(Bits bits) {
  const Bits odd = hn::And(HighHalf(bits), Splat(1));
  const Bits rounded = hn::Add(bits, hn::Add(odd, Splat(0x7FFF)));
  const auto is_nan = hn::Gt(hn::And(bits, Splat(kFloatMagnitude)), Splat(kFloatInfinity));
  return HighHalf(hn::IfThenElse(is_nan, hn::Or(bits, Splat(0x400000)), rounded));
}

// Applies `step`, which converts kCount elements, to whole groups and then to a padded copy of the rest.
template <class From, class To, size_t kCount, class Convert>
HWY_INLINE void InGroups(const void* in, void* out, size_t count, const Convert& step) {
  const auto* from = static_cast<const From*>(in);
  auto* to = static_cast<To*>(out);
  const size_t whole = count - count % kCount;
  for (size_t i = 0; i < whole; i += kCount) step(from + i, to + i);
  if (whole == count) return;
  std::array<From, kCount> rest{};
  std::array<To, kCount> converted{};
  std::memcpy(rest.data(), from + whole, (count - whole) * sizeof(From));
  step(rest.data(), converted.data());
  std::memcpy(to + whole, converted.data(), (count - whole) * sizeof(To));
}

template <class From, class Finish>
void WidenWith(const void* in, void* out, size_t count, const Finish& finish) {
  InGroups<From, int32_t, 8>(in, out, count, [&](const From* from, int32_t* to) {
    const hn::Rebind<From, Tag<int32_t>> d;
    hn::StoreU(finish(hn::PromoteTo(di, hn::LoadU(d, from))), di, to);
    hn::StoreU(finish(hn::PromoteTo(di, hn::LoadU(d, from + 4))), di, to + 4);
  });
}

// `prepare` must give values that To holds.
template <class To, class Prepare>
void NarrowWith(const void* in, void* out, size_t count, const Prepare& prepare) {
  InGroups<int32_t, To, 8>(in, out, count, [&](const int32_t* from, To* to) {
    const hn::Rebind<To, Tag<uint16_t>> d;
    const Bits low = prepare(hn::LoadU(di, from));
    const Bits high = prepare(hn::LoadU(di, from + 4));
    if constexpr (sizeof(To) == 2) {
      hn::StoreU(hn::OrderedDemote2To(d, low, high), d, to);
    } else {
      hn::StoreU(hn::DemoteTo(d, hn::OrderedDemote2To(Tag<int16_t>(), low, high)), d, to);
    }
  });
}

}  // namespace

void Widen(DType from, const void* in, void* out, size_t count) {
  const auto same = [](Bits bits) { return bits; };
  switch (from) {
    case DType::kUint8: return WidenWith<uint8_t>(in, out, count, same);
    case DType::kInt8: return WidenWith<int8_t>(in, out, count, same);
    case DType::kUint16: return WidenWith<uint16_t>(in, out, count, same);
    case DType::kInt16: return WidenWith<int16_t>(in, out, count, same);
    case DType::kFloat16:
      return WidenWith<int16_t>(in, out, count, [](Bits bits) { return FromFloat16(bits); });
    case DType::kBfloat16:
      return WidenWith<uint16_t>(in, out, count, [](Bits bits) { return hn::ShiftLeft<16>(bits); });
    default: return WidenWith<uint8_t>(in, out, count, [](Bits bits) { return hn::Min(bits, Splat(1)); });
  }
}

void Narrow(DType to, const void* in, void* out, size_t count) {
  switch (to) {
    case DType::kFloat16:
      return NarrowWith<uint16_t>(in, out, count, [](Bits bits) { return ToFloat16(bits); });
    case DType::kBfloat16:
      return NarrowWith<uint16_t>(in, out, count, [](Bits bits) { return ToBfloat16(bits); });
    case DType::kUint16:
    case DType::kInt16:
      return NarrowWith<uint16_t>(in, out, count, [](Bits bits) { return hn::And(bits, Splat(0xFFFF)); });
    default: return NarrowWith<uint8_t>(in, out, count, [](Bits bits) { return hn::And(bits, Splat(0xFF)); });
  }
}

}  // namespace scanpad
