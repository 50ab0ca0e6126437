#include "image/kernels/yuv.h"

#include "kernels/simd.h"

namespace scanpad {
namespace {

constexpr Tag<uint8_t> d8;
constexpr Tag<int16_t> d16;
constexpr Tag<uint16_t> du16;
constexpr Tag<int32_t> d32;
constexpr Tag<uint32_t> du32;

using Bytes = hn::Vec<Tag<uint8_t>>;
using Shorts = hn::Vec<Tag<int16_t>>;
using Ints = hn::Vec<Tag<int32_t>>;

constexpr size_t kPixelBytes = 4;

// The colours of eight pixels, not yet clamped.
struct Colours {
  Shorts red;
  Shorts green;
  Shorts blue;
};

// The formula of YuvWeights. Each 32-bit lane serves the two pixels that share a sample of chroma.
class Mixer {
 public:
  explicit Mixer(const YuvWeights& weights)
      : luma_(hn::Set(d32, weights.luma)),
        red_v_(hn::Set(d32, weights.red_v)),
        green_u_(hn::Set(d32, weights.green_u)),
        green_v_(hn::Set(d32, weights.green_v)),
        blue_u_(hn::Set(d32, weights.blue_u)),
        half_(Opaque(hn::Set(d32, 1 << (YuvWeights::kBits - 1)))),
        low_half_(Opaque(hn::Set(d32, 0xFFFF))) {}

  // `y` is less black, and `u` and `v` are less 128.
  HWY_INLINE Colours operator()(hn::Vec<Tag<uint16_t>> y, Ints u, Ints v) const {
    const Ints pairs = hn::BitCast(d32, y);
    const Ints even = hn::MulAdd(hn::And(pairs, low_half_), luma_, half_);
    const Ints odd = hn::MulAdd(hn::ShiftRight<16>(pairs), luma_, half_);
    // The upper halves of the sums are put in the order of their pixels, and then shifted the rest of the
    // way.
    const auto with = [&](Ints chroma) {
      const auto evens = hn::BitCast(d16, hn::ShiftRight<16>(hn::BitCast(du32, hn::Add(even, chroma))));
      return hn::ShiftRight<YuvWeights::kBits - 16>(
          hn::OddEven(hn::BitCast(d16, hn::Add(odd, chroma)), evens));
    };
    return {with(hn::Mul(v, red_v_)), with(hn::MulAdd(u, green_u_, hn::Mul(v, green_v_))),
            with(hn::Mul(u, blue_u_))};
  }

 private:
  Ints luma_;
  Ints red_v_;
  Ints green_u_;
  Ints green_v_;
  Ints blue_u_;
  Ints half_;
  Ints low_half_;
};

// Writes sixteen pixels, or as many vectors as hold the first `count` of them.
HWY_INLINE void StorePixels(const Colours& left, const Colours& right, size_t count, uint8_t* to) {
  const Bytes red = hn::OrderedDemote2To(d8, left.red, right.red);
  const Bytes green = hn::OrderedDemote2To(d8, left.green, right.green);
  const Bytes blue = hn::OrderedDemote2To(d8, left.blue, right.blue);
  const auto store = [&](size_t first, Shorts pixels) {
    if (first < count) hn::StoreU(hn::BitCast(d8, pixels), d8, to + first * kPixelBytes);
  };
  const auto store_eight = [&](size_t first, Bytes red_green, Bytes blues) {
    store(first, hn::InterleaveLower(d16, hn::BitCast(d16, red_green), hn::BitCast(d16, blues)));
    store(first + 4, hn::InterleaveUpper(d16, hn::BitCast(d16, red_green), hn::BitCast(d16, blues)));
  };
  store_eight(0, hn::InterleaveLower(d8, red, green), hn::InterleaveLower(d8, blue, red));
  store_eight(8, hn::InterleaveUpper(d8, red, green), hn::InterleaveUpper(d8, blue, red));
}

}  // namespace

void YuvToRgb(const YuvSamples& from, const YuvWeights& weights, size_t count, uint8_t* to) {
  const Mixer mix(weights);
  const Bytes black = hn::Set(d8, weights.black);
  const auto low_byte = Opaque(hn::Set(du16, 0xFF));
  const Shorts neutral = Opaque(hn::Set(d16, 128));
  const YuvSamples samples = from;
  for (size_t i = 0; i < count; i += kVectorBytes) {
    const auto load_chroma = [&](const uint8_t* row) {
      const auto eight = samples.chroma_step == 1
                             ? hn::PromoteTo(du16, hn::LoadU(hn::Half<Tag<uint8_t>>(), row + i / 2))
                             : hn::And(hn::BitCast(du16, hn::LoadU(d8, row + i)), low_byte);
      return hn::Sub(hn::BitCast(d16, eight), neutral);
    };
    const Bytes y = hn::SaturatedSub(hn::LoadU(d8, samples.y + i), black);
    const Shorts u = load_chroma(samples.u);
    const Shorts v = load_chroma(samples.v);
    StorePixels(mix(hn::PromoteLowerTo(du16, y), hn::PromoteLowerTo(d32, u), hn::PromoteLowerTo(d32, v)),
                mix(hn::PromoteUpperTo(du16, y), hn::PromoteUpperTo(d32, u), hn::PromoteUpperTo(d32, v)),
                count - i, to + i * kPixelBytes);
  }
}

}  // namespace scanpad
