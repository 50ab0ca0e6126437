#include "kernels/narrow.h"

#include <array>
#include <cstring>

#include "core/unreachable.h"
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
constexpr int32_t kMinNormalHalf = kRebias + (1 << 23);

HWY_INLINE Bits Splat(int32_t bits) { return Opaque(hn::Set(di, bits)); }
HWY_INLINE auto AsFloat(Bits bits) { return hn::BitCast(df, bits); }
HWY_INLINE Bits HighHalf(Bits bits) { return hn::BitCast(di, hn::ShiftRight<16>(hn::BitCast(du, bits))); }

// Highway's own emulation of float16 loses infinity and NaN.
struct FromFloat16 {
  Bits magnitude_bits = Splat(0x7FFF << 13);
  Bits rebias = Splat(kRebias);
  Bits smallest_normal = Splat(kMinNormalHalf);
  Bits largest_finite = Splat(0x7BFF << 13);
  Bits sign_bit = Splat(~kFloatMagnitude);

  // `half` is sign-extended.
  HWY_INLINE Bits operator()(Bits half) const {
    const Bits magnitude = hn::And(hn::ShiftLeft<13>(half), magnitude_bits);
    const Bits normal = hn::Add(magnitude, rebias);
    // Read as normal, a subnormal s comes out as (s + 2^-14) / 2. Undoing that gives something
    // smaller for a subnormal, and nothing smaller for the rest, whose bits compare as their values do.
    const auto undone = hn::Add(hn::Sub(AsFloat(normal), AsFloat(smallest_normal)), AsFloat(normal));
    const Bits finite = hn::Min(normal, hn::BitCast(di, undone));
    // Adding the bias again takes the largest exponent to float32's.
    const Bits special = hn::And(hn::VecFromMask(di, hn::Gt(magnitude, largest_finite)), rebias);
    return hn::Or(hn::Add(finite, special), hn::And(half, sign_bit));
  }
};

// Adding 2^13 times the value's own power of two makes the hardware round at float16's last place.
// The sum's low bits then hold the significand, whose leading one carries into the exponent.
struct ToFloat16 {
  Bits magnitude_bits = Splat(kFloatMagnitude);
  Bits infinity = Splat(kFloatInfinity);
  Bits overflowing = Splat(0x47800000);  // 65536, which comes out as infinity
  Bits smallest_normal = Splat(kMinNormalHalf);
  Bits thirteen_binades = Splat(13 << 23);
  Bits quiet_bit = Splat(0x200);

  HWY_INLINE Bits operator()(Bits bits) const {
    const Bits magnitude = hn::And(bits, magnitude_bits);
    const Bits capped = hn::Min(magnitude, overflowing);
    const Bits power = hn::Max(hn::And(capped, infinity), smallest_normal);
    const Bits shifter = hn::Add(power, thirteen_binades);
    const Bits significand = hn::Sub(hn::BitCast(di, hn::Add(AsFloat(capped), AsFloat(shifter))), shifter);
    const Bits value = hn::Add(hn::ShiftRight<13>(hn::Sub(power, smallest_normal)), significand);
    const Bits quiet = hn::And(hn::VecFromMask(di, hn::Gt(magnitude, infinity)), quiet_bit);
    return hn::Or3(value, quiet, HighHalf(hn::Xor(bits, magnitude)));
  }
};

struct ToBfloat16 {
  Bits one = Splat(1);
  Bits below_half = Splat(0x7FFF);
  Bits quiet_bit = Splat(0x400000);

  HWY_INLINE Bits operator()(Bits bits) const {
    const Bits rounded = hn::Add(bits, hn::Add(hn::And(HighHalf(bits), one), below_half));
    const auto is_nan = hn::RebindMask(di, hn::IsNaN(AsFloat(bits)));
    return HighHalf(hn::IfThenElse(is_nan, hn::Or(bits, quiet_bit), rounded));
  }
};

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

static_assert((types::kComputable & ~types::kWide) == SetOf(DType::kBool, DType::kUint8, DType::kInt8,
                                                            DType::kUint16, DType::kInt16, DType::kFloat16,
                                                            DType::kBfloat16),
              "Widen and Narrow need a case for each narrow type");

void Widen(DType from, const void* in, void* out, size_t count) {
  const auto same = [](Bits bits) { return bits; };
  switch (from) {
    case DType::kUint8: return WidenWith<uint8_t>(in, out, count, same);
    case DType::kInt8: return WidenWith<int8_t>(in, out, count, same);
    case DType::kUint16: return WidenWith<uint16_t>(in, out, count, same);
    case DType::kInt16: return WidenWith<int16_t>(in, out, count, same);
    case DType::kFloat16: return WidenWith<int16_t>(in, out, count, FromFloat16());
    case DType::kBfloat16:
      return WidenWith<uint16_t>(in, out, count, [](Bits bits) { return hn::ShiftLeft<16>(bits); });
    case DType::kBool:
      return WidenWith<uint8_t>(in, out, count, [one = Splat(1)](Bits bits) { return hn::Min(bits, one); });
    default: Unreachable();
  }
}

void Narrow(DType to, const void* in, void* out, size_t count) {
  switch (to) {
    case DType::kFloat16: return NarrowWith<uint16_t>(in, out, count, ToFloat16());
    case DType::kBfloat16: return NarrowWith<uint16_t>(in, out, count, ToBfloat16());
    case DType::kUint16:
    case DType::kInt16:
      return NarrowWith<uint16_t>(in, out, count,
                                  [low = Splat(0xFFFF)](Bits bits) { return hn::And(bits, low); });
    case DType::kUint8:
    case DType::kInt8:
      return NarrowWith<uint8_t>(in, out, count,
                                 [low = Splat(0xFF)](Bits bits) { return hn::And(bits, low); });
    default: Unreachable();
  }
}

}  // namespace scanpad
