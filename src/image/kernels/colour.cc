#include "image/kernels/colour.h"

#include <array>

#include "kernels/simd.h"

namespace scanpad {
namespace {

constexpr Tag<uint8_t> d8;
constexpr Tag<int16_t> d16;
constexpr Tag<int32_t> d32;
constexpr Tag<uint32_t> du32;
constexpr Tag<float> df;

constexpr size_t kPixelsPerVector = 4;

// A shuffle that widens channels `first` and `second` of four pixels into four pairs of 16-bit lanes.
auto ChannelPairs(size_t pixel_bytes, size_t first, size_t second) {
  constexpr uint32_t kHighBytesZero = 0x80008000;
  std::array<uint32_t, kPixelsPerVector> pairs;
  for (size_t pixel = 0; pixel < pairs.size(); ++pixel) {
    const size_t at = pixel * pixel_bytes;
    pairs[pixel] = static_cast<uint32_t>((at + first) | (at + second) << 16) | kHighBytesZero;
  }
  return hn::BitCast(d8, hn::LoadU(du32, pairs.data()));
}

// Replaces R, G and B by `change(colour, alpha)`, one pixel in each lane. Opaque pixels need no change.
template <class Change>
HWY_INLINE void ChangeColours(uint8_t* pixels, size_t count, const Change& change) {
  const auto byte = Opaque(hn::Set(du32, 0xFF));
  for (size_t i = 0; i < count; i += kPixelsPerVector, pixels += kVectorBytes) {
    const auto rgba = hn::BitCast(du32, hn::LoadU(d8, pixels));
    const auto alpha = hn::ShiftRight<24>(rgba);
    if (hn::AllTrue(du32, hn::Eq(alpha, byte))) continue;
    const auto red = change(hn::And(rgba, byte), alpha);
    const auto green = change(hn::And(hn::ShiftRight<8>(rgba), byte), alpha);
    const auto blue = change(hn::And(hn::ShiftRight<16>(rgba), byte), alpha);
    const auto colours = hn::Or3(red, hn::ShiftLeft<8>(green), hn::ShiftLeft<16>(blue));
    hn::StoreU(hn::BitCast(d8, hn::Or(colours, hn::ShiftLeft<24>(alpha))), d8, pixels);
  }
}

}  // namespace

void ToGray(const uint8_t* from, size_t pixel_bytes, bool blue_first, size_t count, uint8_t* to) {
  // The weights add up to 65536, so reading a gray pixel as all three colours leaves it unchanged.
  const size_t green = pixel_bytes < 3 ? 0 : 1;
  const size_t last = 2 * green;
  const auto red_green = ChannelPairs(pixel_bytes, blue_first ? last : 0, green);
  const auto blue_green = ChannelPairs(pixel_bytes, blue_first ? 0 : last, green);
  // Green's weight does not fit 16 signed bits, so half of it goes with each of the others.
  constexpr int32_t kHalfGreen = (38470 / 2) << 16;
  const auto red_weights = Opaque(hn::BitCast(d16, hn::Set(d32, 19595 | kHalfGreen)));
  const auto blue_weights = Opaque(hn::BitCast(d16, hn::Set(d32, 7471 | kHalfGreen)));
  const auto half = Opaque(hn::Set(d32, 1 << 15));
  constexpr hn::FixedTag<uint8_t, kPixelsPerVector> grays;
  for (size_t i = 0; i < count; i += kPixelsPerVector, from += kPixelsPerVector * pixel_bytes) {
    const auto bytes = hn::LoadU(d8, from);
    const auto weigh = [&](auto channels, auto weights) {
      return hn::WidenMulPairwiseAdd(d32, hn::BitCast(d16, hn::TableLookupBytesOr0(bytes, channels)),
                                     weights);
    };
    const auto sum = hn::Add(weigh(red_green, red_weights), weigh(blue_green, blue_weights));
    hn::StoreU(hn::DemoteTo(grays, hn::ShiftRight<16>(hn::Add(sum, half))), grays, to + i);
  }
}

void Premultiply(uint8_t* pixels, size_t count) {
  const auto half = Opaque(hn::Set(du32, 128));
  ChangeColours(pixels, count, [&](auto colour, auto alpha) {
    const auto product = hn::MulAdd(colour, alpha, half);
    return hn::ShiftRight<8>(hn::Add(product, hn::ShiftRight<8>(product)));
  });
}

// A quotient below 256 that is not whole is at least 1 / 255 from a whole number, so float32 truncates it as
// an integer division would.
void Unpremultiply(uint8_t* pixels, size_t count) {
  const auto full = Opaque(hn::Set(df, 255));
  ChangeColours(pixels, count, [&](auto colour, auto alpha) {
    const auto as_float = [](auto lanes) { return hn::ConvertTo(df, hn::BitCast(d32, lanes)); };
    const auto divisor = hn::IfThenElse(hn::Eq(as_float(alpha), hn::Zero(df)), full, as_float(alpha));
    const auto quotient = hn::ConvertTo(d32, hn::Div(hn::Mul(as_float(colour), full), divisor));
    return hn::BitCast(du32, hn::Min(quotient, hn::Set(d32, 255)));
  });
}

}  // namespace scanpad
