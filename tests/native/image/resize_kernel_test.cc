// The resize and colour kernels against plain loops, at every short length. Each row has only the slack that
// the kernels' headers allow, so the address sanitizer sees any access beyond it.
#include <algorithm>

#include "image/kernels/colour.h"
#include "image/kernels/resize.h"
#include "image/kernels/yuv.h"
#include "support/expect.h"

namespace scanpad::test {
namespace {

constexpr size_t kSlack = 16;
constexpr size_t kMaxLength = 37;

// Pillow's, or one of torch's.
WeightFormat RandomFormat(Random& random) {
  if (random.OneIn(2)) return {WeightFormat::kMaxBits, true};
  return {static_cast<int>(random.Between(12, 14)), false};
}

uint8_t RoundedToByte(int64_t sum, WeightFormat format) {
  return std::clamp<int64_t>((sum + (1 << (format.bits - 1))) >> format.bits, 0, 255);
}

// Weights that add up to about 1, some of them negative, as a cubic's are.
std::vector<int32_t> RandomWeights(size_t count, WeightFormat format, Random& random) {
  const auto even = static_cast<int64_t>((1 << format.bits) / count);
  std::vector<int32_t> weights(count);
  for (int32_t& weight : weights) weight = static_cast<int32_t>(random.Between(-even / 2, 2 * even - 1));
  return weights;
}

void Append(const std::vector<int32_t>& weights, WeightFormat format, std::vector<WeightPair>& stored) {
  const size_t start = stored.size();
  stored.resize(start + weights.size() / 2 * format.parts());
  for (size_t i = 0; i < weights.size(); ++i) format.Set(&stored[start], i, weights[i]);
}

TEST(ImageColour, GrayIsTheWeightedSum) {
  Random random(1);
  for (const size_t pixel_bytes : {2, 3, 4}) {
    for (size_t count = 1; count <= kMaxLength; ++count) {
      const Bytes pixels = RandomBytes(count * pixel_bytes + kSlack, random);
      Bytes got(count + kSlack);
      const bool blue_first = random.OneIn(2);
      const size_t red = blue_first ? 2 : 0;
      ToGray(pixels.data(), pixel_bytes, blue_first, count, got.data());
      for (size_t i = 0; i < count; ++i) {
        const uint8_t* const p = &pixels[i * pixel_bytes];
        ASSERT_EQ(got[i], pixel_bytes == 2
                              ? p[0]
                              : (19595 * p[red] + 38470 * p[1] + 7471 * p[2 - red] + 32768) >> 16);
      }
    }
  }
}

TEST(ImageColour, EveryColourWithEveryAlpha) {
  Bytes pixels;
  for (int alpha = 0; alpha < 256; ++alpha) {
    for (int colour = 0; colour < 256; ++colour) {
      for (const int byte : {colour, 255 - colour, colour ^ 0x55, alpha}) pixels.push_back(byte);
    }
  }
  Bytes multiplied = pixels;
  Bytes divided = pixels;
  Premultiply(multiplied.data(), pixels.size() / 4);
  Unpremultiply(divided.data(), pixels.size() / 4);
  for (size_t i = 0; i < pixels.size(); ++i) {
    const int alpha = i % 4 == 3 ? 255 : pixels[i | 3];
    ASSERT_EQ(multiplied[i], (2 * pixels[i] * alpha + 255) / 510) << i;
    ASSERT_EQ(divided[i], alpha == 0 ? pixels[i] : std::min(255 * pixels[i] / alpha, 255)) << i;
  }
}

TEST(ImageColour, YuvToRgbFollowsItsFormula) {
  Random random(6);
  const auto weight = [&] { return static_cast<int32_t>(random.Between(0, 2'300'000)); };
  for (const size_t step : {1, 2}) {
    for (size_t count = 1; count <= kMaxLength; ++count) {
      const Bytes y = RandomBytes(count + kSlack, random);
      const Bytes u = RandomBytes((count - 1) / 2 * step + 1 + kSlack, random);
      const Bytes v = RandomBytes(u.size(), random);
      const YuvWeights by{
          static_cast<uint8_t>(random.Among({0, 16})), weight(), weight(), -weight(), -weight(), weight()};
      Bytes got(4 * count + kSlack);
      YuvToRgb({y.data(), u.data(), v.data(), step}, by, count, got.data());
      for (size_t i = 0; i < count; ++i) {
        const int t = std::max(y[i] - by.black, 0) * by.luma + (1 << 19);
        const int blue = u[i / 2 * step] - 128;
        const int red = v[i / 2 * step] - 128;
        const std::array sums = {t + by.red_v * red, t + by.green_u * blue + by.green_v * red,
                                 t + by.blue_u * blue};
        for (size_t c = 0; c < 3; ++c) ASSERT_EQ(got[4 * i + c], std::clamp(sums[c] >> 20, 0, 255));
      }
    }
  }
}

TEST(ImageResizeKernel, InterpolateRowFollowsItsFormula) {
  Random random(2);
  const auto random_pair = [&] {
    const auto weight = static_cast<int16_t>(random.Among<int64_t>({0, 2048, random.Between(0, 2048)}));
    return WeightPair{weight, static_cast<int16_t>(kLinearOne - weight)};
  };
  for (const size_t channels : {1, 3, 4}) {
    for (size_t count = 1; count <= kMaxLength; ++count) {
      const size_t width = random.Between(1, 20);
      const Bytes upper = RandomBytes(width * channels + kSlack, random);
      const Bytes lower = RandomBytes(width * channels + kSlack, random);
      std::vector<uint32_t> offsets;
      std::vector<WeightPair> weights;
      while (offsets.size() < count || offsets.size() % LinearColumns::kGroup != 0) {
        offsets.push_back(random.Below(width) * channels);
        weights.push_back(random_pair());
      }
      const WeightPair down = random_pair();
      const size_t out_bytes = channels == 1 ? 1 : 4;
      Bytes got(count * out_bytes + kSlack);
      InterpolateRow(upper.data(), lower.data(), channels, {offsets.data(), weights.data(), count}, down,
                     got.data());
      for (size_t i = 0; i < count * channels; ++i) {
        const size_t x = i / channels;
        const size_t left = offsets[x] + i % channels;
        const auto across = [&](const Bytes& row) {
          return (row[left] * weights[x][0] + row[left + channels] * weights[x][1]) >> 4;
        };
        ASSERT_EQ(got[x * out_bytes + i % channels],
                  ((across(upper) * down[0] >> 16) + (across(lower) * down[1] >> 16) + 2) >> 2);
      }
    }
  }
}

TEST(ImageResizeKernel, HalveRowAveragesEachBlock) {
  Random random(5);
  for (const size_t channels : {1, 3, 4}) {
    for (size_t count = 1; count <= kMaxLength; ++count) {
      const Bytes upper = RandomBytes(2 * count * channels + kSlack, random);
      const Bytes lower = RandomBytes(2 * count * channels + kSlack, random);
      const size_t out_bytes = channels == 1 ? 1 : 4;
      Bytes got(count * out_bytes + kSlack);
      HalveRow(upper.data(), lower.data(), channels, count, got.data());
      for (size_t i = 0; i < count * channels; ++i) {
        const size_t left = i / channels * 2 * channels + i % channels;
        const int sum = upper[left] + upper[left + channels] + lower[left] + lower[left + channels];
        ASSERT_EQ(got[i / channels * out_bytes + i % channels], (sum + 2) >> 2);
      }
    }
  }
}

TEST(ImageResizeKernel, ConvolveAcrossIsAWeightedSumOfTheRowsThatAreWanted) {
  Random random(3);
  for (const auto& [pixel_bytes, channels] : {std::pair<size_t, size_t>{1, 1}, {3, 3}, {4, 3}, {4, 4}}) {
    for (size_t pairs = 1; pairs <= kMaxLength; ++pairs) {
      const size_t in_step = 2 * pairs * pixel_bytes + kSlack;
      const Bytes input = RandomBytes(kRowsAtOnce * in_step, random);
      std::vector<int16_t> transposed(TransposedLength(pixel_bytes, 2 * pairs));
      TransposeRows(input.data(), in_step, pixel_bytes, 2 * pairs, transposed.data());

      const size_t count = random.Between(1, 9);
      const size_t rows = random.Between(1, kRowsAtOnce);
      const size_t out_bytes = channels == 1 ? 1 : 4;
      std::vector<TapPairs> taps;
      std::vector<std::vector<int32_t>> weights;
      const WeightFormat format = RandomFormat(random);
      std::vector<WeightPair> stored;
      for (size_t x = 0; x < count; ++x) {
        const auto first = static_cast<uint32_t>(random.Below(pairs));
        taps.push_back({first, static_cast<uint32_t>(1 + random.Below(pairs - first))});
        Append(weights.emplace_back(RandomWeights(size_t{2} * taps[x].count, format, random)), format,
               stored);
      }
      Bytes got(rows * count * out_bytes);
      ConvolveAcross(transposed.data(), channels, {taps.data(), stored.data(), format, count}, got.data(),
                     count * out_bytes, rows);
      for (size_t i = 0; i < rows * count * channels; ++i) {
        const size_t pixel = i / channels;
        const size_t x = pixel % count;
        const uint8_t* const first = &input[pixel / count * in_step + 2 * pixel_bytes * taps[x].first];
        int64_t sum = 0;
        for (size_t tap = 0; tap < weights[x].size(); ++tap)
          sum += int64_t{first[tap * pixel_bytes + i % channels]} * weights[x][tap];
        ASSERT_EQ(got[pixel * out_bytes + i % channels], RoundedToByte(sum, format));
      }
    }
  }
}

TEST(ImageResizeKernel, ConvolveDownWrapsAroundItsRingInOneCallOrSeveral) {
  Random random(4);
  for (size_t bytes = 1; bytes <= kMaxLength; ++bytes) {
    constexpr size_t kCapacity = 8;
    Bytes rows = RandomBytes(kCapacity * (bytes + kSlack), random);
    const RowRing ring{rows.data(), bytes + kSlack, kCapacity};
    const TapPairs taps{static_cast<uint32_t>(random.Below(9)), static_cast<uint32_t>(random.Between(1, 4))};
    const WeightFormat format = RandomFormat(random);
    const std::vector<int32_t> weights = RandomWeights(size_t{2} * taps.count, format, random);
    std::vector<WeightPair> stored;
    Append(weights, format, stored);
    Bytes want(bytes);
    for (size_t i = 0; i < bytes; ++i) {
      int64_t sum = 0;
      for (size_t tap = 0; tap < weights.size(); ++tap)
        sum += int64_t{ring.row(size_t{2} * taps.first + tap)[i]} * weights[tap];
      want[i] = RoundedToByte(sum, format);
    }

    Bytes whole(bytes + kSlack);
    ConvolveDown(ring, bytes, taps, stored.data(), format, nullptr, nullptr, whole.data());
    Bytes in_parts(bytes + kSlack);
    std::vector<int32_t> sums(bytes + kSlack);
    for (uint32_t i = 0; i < taps.count; ++i) {
      ConvolveDown(ring, bytes, {taps.first + i, 1}, &stored[i * format.parts()], format,
                   i == 0 ? nullptr : sums.data(), i + 1 == taps.count ? nullptr : sums.data(),
                   in_parts.data());
    }
    whole.resize(bytes);
    in_parts.resize(bytes);
    ASSERT_TRUE(Same(whole, want));
    ASSERT_TRUE(Same(in_parts, want));
  }
}

}  // namespace
}  // namespace scanpad::test
