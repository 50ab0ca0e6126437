// The kernels of padImage against plain loops, at every short length and misaligned.
#include <numeric>

#include "image/kernels/pixels.h"
#include "support/expect.h"
#include "support/guarded.h"

namespace scanpad::test {
namespace {

std::vector<double> Periodic(size_t period, Random& random) {
  std::vector<double> list(period + Normalisation::kOverhang);
  for (size_t i = 0; i < list.size(); ++i) list[i] = i < period ? random.Fraction() + 0.1 : list[i - period];
  return list;
}

template <class T>
void CheckNormalise(size_t count, size_t period, bool divides, Random& random) {
  const std::vector<double> scale = Periodic(period, random);
  const std::vector<double> mean = Periodic(period, random);
  const std::vector<double> std = Periodic(period, random);
  std::vector<T> values(count);
  std::vector<T> want(count);
  for (size_t i = 0; i < count; ++i) {
    const size_t at = i % period;
    // Half of them all but cancel the mean, where float32 steps would lose every digit.
    values[i] = static_cast<T>(random.OneIn(2) ? mean[at] / scale[at] : random.Fraction() * 510 - 255);
    want[i] = static_cast<T>((values[i] * scale[at] - mean[at]) / (divides ? std[at] : 1));
  }
  const Normalisation by{scale.data(), mean.data(), divides ? std.data() : nullptr, period};
  Guarded in(Reinterpret<uint8_t>(values), sizeof(T));
  Guarded apart = Guarded::Poisoned(count * sizeof(T), 3 * sizeof(T));
  for (Guarded* const out : {&apart, &in}) {
    Normalise(reinterpret_cast<const T*>(in.data()), reinterpret_cast<T*>(out->data()), count, by);
    ASSERT_TRUE(Same(out->bytes(), Reinterpret<uint8_t>(want))) << count << " with period " << period;
  }
}

TEST(ImageKernel, NormaliseGivesTheBitsOfFloat64Steps) {
  Random random(1);
  for (const size_t count : LengthsAround({})) {
    for (size_t period = 1; period <= 7; ++period) {
      CheckNormalise<float>(count, period, random.OneIn(2), random);
      CheckNormalise<double>(count, period, random.OneIn(2), random);
    }
  }
}

TEST(ImageKernel, PickFloatsKeepsBitsOrNormalises) {
  Random random(4);
  const double scale = 1.0 / 255;
  const double mean = 0.485;
  const double std = 0.229;
  for (const size_t count : LengthsAround({})) {
    const size_t stride = random.Between(1, 5);
    const Bytes bits = RandomBytes(((count - 1) * stride + 1) * sizeof(float), random);
    const auto picked = [&](const Normalisation* by) {
      Guarded in(bits, 4);
      Guarded out = Guarded::Poisoned(count * sizeof(float), 8);
      PickFloats(reinterpret_cast<float*>(in.data()), stride, reinterpret_cast<float*>(out.data()), count,
                 by);
      return out.bytes();
    };
    std::vector<uint32_t> kept(count);
    for (size_t i = 0; i < count; ++i) kept[i] = Reinterpret<uint32_t>(bits)[i * stride];
    ASSERT_TRUE(Same(picked(nullptr), Reinterpret<uint8_t>(kept))) << count;

    const Normalisation by{&scale, &mean, random.OneIn(2) ? &std : nullptr, 1};
    std::vector<float> want = Reinterpret<float>(kept);
    for (float& x : want) x = static_cast<float>((x * scale - mean) / (by.std == nullptr ? 1 : std));
    ASSERT_TRUE(Same(picked(&by), Reinterpret<uint8_t>(want))) << count;
  }
}

TEST(ImageKernel, PickFloatsWidens16Bits) {
  Random random(6);
  const double scale = 1.0 / 65535;
  const double mean = 0.5;
  const Normalisation by{&scale, &mean, nullptr, 1};
  for (const size_t count : LengthsAround({})) {
    const size_t stride = random.Between(1, 5);
    const Bytes bits = RandomBytes(((count - 1) * stride + 1) * sizeof(uint16_t), random);
    const bool normalises = random.OneIn(2);
    std::vector<float> want(count);
    for (size_t i = 0; i < count; ++i) {
      const double x = Reinterpret<uint16_t>(bits)[i * stride];
      want[i] = static_cast<float>(normalises ? x * scale - mean : x);
    }
    Guarded in(bits, 2);
    Guarded out = Guarded::Poisoned(count * sizeof(float), 4);
    PickFloats(reinterpret_cast<uint16_t*>(in.data()), stride, reinterpret_cast<float*>(out.data()), count,
               normalises ? &by : nullptr);
    ASSERT_TRUE(Same(out.bytes(), Reinterpret<uint8_t>(want))) << count;
  }
}

TEST(ImageKernel, RgbaToFloatsAgreesWithTheShuffle) {
  Random random(5);
  for (size_t count = 1; count <= 90; ++count) {
    const size_t channel = count % 3;
    // The last has low parts among the subnormals.
    const double slope = random.Among({1.0 / 255, -7.3, 1e-33});
    const double offset = random.Among({0.0, -100 * slope});
    BytePattern pattern{};
    pattern.sources.fill(BytePattern::kConstant);
    SplitLines lines{};
    for (size_t lane = 0; lane < SplitLines::kLanes; ++lane) {
      pattern.sources[4 * lane] = 4 * lane + channel;
      lines.Set(lane, slope, offset);
    }
    Guarded in(RandomBytes(16 * count, random), 1);
    Guarded masked = Guarded::Poisoned(16 * count, 4);
    Guarded shuffled = Guarded::Poisoned(16 * count, 4);
    RgbaToFloats(masked.data(), in.data(), channel, lines, count);
    BytesToFloats(shuffled.data(), in.data(), pattern, lines, {count, 16, 16});
    ASSERT_TRUE(Same(masked.bytes(), shuffled.bytes())) << count;
  }
}

TEST(ImageKernel, LookUpWritesOnlyItsOwnChannel) {
  Random random(2);
  for (const size_t count : LengthsAround({})) {
    for (const size_t size : {2, 4, 8}) {
      const size_t from_step = random.Between(1, 4);
      const size_t to_step = size * random.Between(1, 4);
      const Bytes table = RandomBytes(256 * size, random);
      const Bytes bytes = RandomBytes((count - 1) * from_step + 1, random);
      Bytes want((count - 1) * to_step + size, kPoison);
      for (size_t i = 0; i < count; ++i)
        std::memcpy(&want[i * to_step], &table[bytes[i * from_step] * size], size);
      Guarded in(bytes, 1);
      Guarded out = Guarded::Poisoned(want.size(), 3);
      LookUp(out.data(), in.data(), table.data(), size, {count, Step(to_step), Step(from_step)});
      ASSERT_TRUE(Same(out.bytes(), want)) << count << " entries of " << size;
    }
  }
}

// Whether the lines give every byte the bits that float64 steps give.
bool LinesAreExact(double scale, double mean, double std) {
  BytePattern pattern{};
  pattern.sources.fill(BytePattern::kConstant);
  SplitLines lines{};
  for (uint8_t lane = 0; lane < SplitLines::kLanes; ++lane) {
    pattern.sources[lane * sizeof(float)] = lane;
    lines.Set(lane, scale / std, -mean / std);
  }
  Bytes bytes(256 + 12);
  std::iota(bytes.begin(), bytes.end(), 0);
  std::vector<float> want(256);
  for (size_t x = 0; x < 256; ++x)
    want[x] = static_cast<float>((static_cast<double>(x) * scale - mean) / std);
  Guarded in(bytes, 1);
  Guarded out = Guarded::Poisoned(256 * sizeof(float), 4);
  BytesToFloats(out.data(), in.data(), pattern, lines, {64, 16, 4});
  return out.bytes() == Reinterpret<uint8_t>(want);
}

// Where they are not, padImage is still right, by tables, but slower.
TEST(ImageKernel, LinesAreExactForTheUsualConstants) {
  const std::vector<std::pair<const char*, std::array<double, 3>>> rows = {
      {"as they are", {1, 0, 1}},
      {"0 to 1", {1.0 / 255, 0, 1}},
      {"-1 to 1", {1.0 / 255, 0.5, 0.5}},
      {"about 128", {1, 128, 128}},
      {"about 127.5", {1, 127.5, 127.5}},
      {"ImageNet red", {1.0 / 255, 0.485, 0.229}},
      {"ImageNet green", {1.0 / 255, 0.456, 0.224}},
      {"ImageNet blue", {1.0 / 255, 0.406, 0.225}},
      {"ImageNet red in bytes", {1, 123.675, 58.395}},
      {"ImageNet green in bytes", {1, 116.28, 57.12}},
      {"ImageNet blue in bytes", {1, 103.53, 57.375}},
      {"CLIP red", {1.0 / 255, 0.48145466, 0.26862954}},
      {"CLIP green", {1.0 / 255, 0.4578275, 0.26130258}},
      {"CLIP blue", {1.0 / 255, 0.40821073, 0.27577711}},
  };
  for (const auto& [name, by] : rows) EXPECT_TRUE(LinesAreExact(by[0], by[1], by[2])) << name;
}

TEST(ImageKernel, SameVectorsSeesEveryByte) {
  Random random(3);
  const Bytes bytes = RandomBytes(48, random);
  EXPECT_TRUE(SameVectors(bytes.data(), Bytes(bytes).data(), 3));
  for (size_t at = 0; at < bytes.size(); ++at) {
    Bytes other = bytes;
    other[at] ^= 1;
    EXPECT_FALSE(SameVectors(bytes.data(), other.data(), 3)) << at;
  }
}

}  // namespace
}  // namespace scanpad::test
