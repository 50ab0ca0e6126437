// Resizes through the host, by way of DirectImage, against scalar code that makes one whole picture after
// another.
#include <cmath>
#include <optional>

#include "image/direct.h"
#include "support/expect.h"
#include "support/fake_host.h"
#include "support/reference.h"

namespace scanpad::test {
namespace {

using enum ResizeFilter;

constexpr std::array kFilters = {kPillowBilinear, kPillowBicubic, kOpenCvLinear, kTorchBilinear,
                                 kTorchBicubic,   kPillowNearest, kOpenCvNearest};

// A picture of bytes, as an Array of dims [height, width, channels].
template <class ValueAt>
Array Tabulate(const Dims& dims, const ValueAt& value_at) {
  Array picture{DType::kUint8, dims, {}};
  for (int64_t y = 0; y < dims[0]; ++y) {
    for (int64_t x = 0; x < dims[1]; ++x) {
      for (int64_t c = 0; c < dims[2]; ++c) picture.bytes.push_back(static_cast<uint8_t>(value_at(y, x, c)));
    }
  }
  return picture;
}

int At(const Array& picture, int64_t y, int64_t x, int64_t c) {
  const Dims& dims = picture.dims;
  y = std::clamp<int64_t>(y, 0, dims[0] - 1);
  x = std::clamp<int64_t>(x, 0, dims[1] - 1);
  return picture.bytes[(y * dims[1] + x) * dims[2] + c];
}

Array OpenCvResize(const Array& picture, const Dims& size) {
  const auto position = [&](size_t axis, int64_t i) {
    const double ratio = static_cast<double>(size[axis]) / static_cast<double>(picture.dims[axis]);
    return static_cast<float>((static_cast<double>(i) + 0.5) * (1 / ratio) - 0.5);
  };
  const auto weight = [](float at, int side) {
    const float fraction = at - std::floor(at);
    return std::lrint((side == 0 ? 1 - fraction : fraction) * 2048);
  };
  return Tabulate({size[0], size[1], picture.dims[2]}, [&](int64_t y, int64_t x, int64_t c) {
    const float down = position(0, y);
    const float across = std::clamp(position(1, x), 0.0F, static_cast<float>(picture.dims[1] - 1));
    int64_t sum = 2;
    for (const int below : {0, 1}) {
      const int64_t row = std::lrint(std::floor(down)) + below;
      const auto left = static_cast<int64_t>(across);
      const int64_t r =
          At(picture, row, left, c) * weight(across, 0) + At(picture, row, left + 1, c) * weight(across, 1);
      sum += (r >> 4) * weight(down, below) >> 16;
    }
    return sum >> 2;
  });
}

double PillowFilter(double x, bool cubic) {
  if (!cubic) return std::max(1 - x, 0.0);
  if (x < 1) return (1.5 * x - 2.5) * x * x + 1;
  return x < 2 ? (((x - 5) * x + 8) * x - 4) * -0.5 : 0;
}

Array ConvolvedPass(const Array& picture, size_t axis, int64_t length, bool cubic, bool as_torch) {
  const double scale = static_cast<double>(picture.dims[axis]) / static_cast<double>(length);
  const double widening = std::max(scale, 1.0);
  std::vector<std::vector<std::pair<int64_t, double>>> taps(length);
  int bits = 22;
  for (int64_t i = 0; i < length; ++i) {
    const double centre = (static_cast<double>(i) + 0.5) * scale;
    const int64_t first = std::max<int64_t>(std::lrint(centre - 2 * widening) - 1, 0);
    const int64_t end = std::min<int64_t>(std::lrint(centre + 2 * widening) + 1, picture.dims[axis]);
    const auto share = [&](int64_t j) {
      return PillowFilter(std::fabs((static_cast<double>(j) - centre + 0.5) * (1 / widening)), cubic);
    };
    double total = 0;
    for (int64_t j = first; j < end; ++j) total += share(j);
    for (int64_t j = first; j < end; ++j) {
      taps[i].emplace_back(j, share(j) / total);
      while (as_torch && std::lround(std::ldexp(share(j) / total, bits)) >= 32768) --bits;
    }
  }
  Dims dims = picture.dims;
  dims[axis] = length;
  return Tabulate(dims, [&](int64_t y, int64_t x, int64_t c) {
    int64_t sum = 1 << (bits - 1);
    for (const auto& [j, weight] : taps[axis == 0 ? y : x])
      sum += std::lround(weight * (1 << bits)) * (axis == 0 ? At(picture, j, x, c) : At(picture, y, j, c));
    return std::clamp<int64_t>(sum >> bits, 0, 255);
  });
}

Array NearestResize(const Array& picture, const Dims& size, bool as_pillow) {
  std::array<Dims, 2> inputs;
  for (size_t axis = 0; axis < 2; ++axis) {
    const auto from = static_cast<double>(picture.dims[axis]);
    const auto to = static_cast<double>(size[axis]);
    double position = from / to / 2;
    for (int64_t i = 0; i < size[axis]; ++i, position += from / to)
      inputs[axis].push_back(
          static_cast<int64_t>(as_pillow ? position : static_cast<double>(i) * (1 / (to / from))));
  }
  return Tabulate({size[0], size[1], picture.dims[2]}, [&](int64_t y, int64_t x, int64_t c) {
    return At(picture, inputs[0][y], inputs[1][x], c);
  });
}

template <class Change>
Array WithAlpha(const Array& picture, const Change& change) {
  if (picture.dims[2] != 4) return picture;
  return Tabulate(picture.dims, [&](int64_t y, int64_t x, int64_t c) {
    return c == 3 ? At(picture, y, x, 3) : change(At(picture, y, x, c), At(picture, y, x, 3));
  });
}

Array Resized(Array picture, const Dims& size, ResizeFilter filter) {
  if (size[0] == picture.dims[0] && size[1] == picture.dims[1]) return picture;
  if (filter == kOpenCvLinear) return OpenCvResize(picture, size);
  if (filter == kPillowNearest || filter == kOpenCvNearest)
    return NearestResize(picture, size, filter == kPillowNearest);
  if (filter == kTorchBilinear || filter == kTorchBicubic) {
    for (const size_t axis : {1, 0})
      picture = ConvolvedPass(picture, axis, size[axis], filter == kTorchBicubic, true);
    return picture;
  }
  const size_t first = picture.dims[0] > 100 * picture.dims[1] && size[0] < picture.dims[0] ? 0 : 1;
  picture = WithAlpha(picture, [](int colour, int alpha) { return (2 * colour * alpha + 255) / 510; });
  for (const size_t axis : {first, 1 - first})
    picture = ConvolvedPass(picture, axis, size[axis], filter == kPillowBicubic, false);
  return WithAlpha(picture, [](int colour, int alpha) {
    return alpha == 0 ? colour : std::min(255 * colour / alpha, 255);
  });
}

Array Formatted(const Array& picture, ColourFormat format) {
  if (format == ColourFormat::kUnchanged) return picture;
  const Dims dims = {picture.dims[0], picture.dims[1], format == ColourFormat::kGray ? 1 : 3};
  return Tabulate(dims, [&](int64_t y, int64_t x, int64_t c) {
    const auto colour = [&](int64_t channel) { return At(picture, y, x, picture.dims[2] < 3 ? 0 : channel); };
    if (dims[2] == 1) return (19595 * colour(0) + 38470 * colour(1) + 7471 * colour(2) + 32768) >> 16;
    return colour(format == ColourFormat::kBgr ? 2 - c : c);
  });
}

Array Cropped(const Array& picture, const Rectangle& crop, const Array& background) {
  return Tabulate({crop.height, crop.width, picture.dims[2]}, [&](int64_t y, int64_t x, int64_t c) {
    y += crop.top;
    x += crop.left;
    const bool inside = y >= 0 && y < picture.dims[0] && x >= 0 && x < picture.dims[1];
    return inside ? At(picture, y, x, c) : background.bytes[c];
  });
}

Array RedFirst(const Array& picture, bool blue_first) {
  return Tabulate(picture.dims, [&](int64_t y, int64_t x, int64_t c) {
    return At(picture, y, x, blue_first && c < 3 ? 2 - c : c);
  });
}

// A picture as the caller has it, and its pixels.
struct Stored {
  Bytes bytes;
  Array pixels;
  int64_t stride = 0;
  YuvLayout yuv{};
};

Stored RandomPixels(const Dims& dims, Random& random) {
  const int64_t row = dims[1] * dims[2];
  const int64_t stride = row + random.Among({0, 0, 1, 13});
  const Bytes bytes = RandomBytes((dims[0] - 1) * stride + row, random);
  return {
      bytes,
      Tabulate(dims, [&](int64_t y, int64_t x, int64_t c) { return bytes[y * stride + x * dims[2] + c]; }),
      stride};
}

// Limited-range BT.601, as I420, NV12 or NV21.
Stored RandomYuv(const Dims& dims, Random& random) {
  size_t end = 0;
  const auto add_plane = [&](size_t rows, size_t row) {
    const SampleRows plane{end + random.Below(3), row + random.Below(3)};
    end = plane.offset + (rows - 1) * plane.stride + row;
    return plane;
  };
  YuvLayout yuv{.y = add_plane(dims[0], dims[1]), .interleaved = !random.OneIn(3)};
  const size_t step = yuv.interleaved ? 2 : 1;
  yuv.u = add_plane((dims[0] + 1) / 2, (dims[1] + 1) / 2 * step);
  yuv.v = yuv.interleaved ? SampleRows{yuv.u.offset + 1, yuv.u.stride}
                          : add_plane((dims[0] + 1) / 2, (dims[1] + 1) / 2);
  if (random.OneIn(2)) std::swap(yuv.u, yuv.v);
  const Bytes bytes = RandomBytes(end, random);
  const auto colour = [&](int64_t y, int64_t x, int64_t c) {
    const int t = std::max(bytes[yuv.y.offset + y * yuv.y.stride + x] - 16, 0) * 1220542 + (1 << 19);
    const int u = bytes[yuv.u.offset + y / 2 * yuv.u.stride + x / 2 * step] - 128;
    const int v = bytes[yuv.v.offset + y / 2 * yuv.v.stride + x / 2 * step] - 128;
    const std::array chroma = {1673527 * v, -852492 * v - 409993 * u, 2116026 * u, 0};
    return std::clamp((t + chroma[c]) >> 20, 0, 255);
  };
  return {bytes, Tabulate(dims, colour), 0, yuv};
}

enum class Pixels : uint8_t { kRedFirst, kBlueFirst, kYuv, kGrayAsRgb };

struct Job {
  Dims dims;
  Dims scaled;
  // Top, left, bottom and right.
  Dims pads;
  ColourFormat format = ColourFormat::kUnchanged;
  Pixels pixels = Pixels::kRedFirst;
  std::optional<Rectangle> crop;
};

// The picture has random strides and a random background.
testing::AssertionResult MatchesTheReference(const Job& job, ResizeFilter filter, PadMode mode,
                                             Random& random) {
  const bool is_yuv = job.pixels == Pixels::kYuv;
  const bool blue_first = job.pixels == Pixels::kBlueFirst;
  const bool gray_as_rgb = job.pixels == Pixels::kGrayAsRgb;
  const Stored stored = is_yuv ? RandomYuv(job.dims, random) : RandomPixels(job.dims, random);
  const Array whole = gray_as_rgb ? Formatted(stored.pixels, ColourFormat::kRgb) : stored.pixels;
  const Array background = RandomArray(DType::kUint8, {1, 1, whole.dims[2]}, 0, 255, random);
  const Array picture = job.crop ? Cropped(whole, *job.crop, background) : whole;
  const auto formatted = [&](const Array& pixels) {
    return Formatted(RedFirst(pixels, blue_first), job.format);
  };
  const std::vector<PadAmounts> amounts = {{job.pads[0], job.pads[2]}, {job.pads[1], job.pads[3]}, {0, 0}};
  const Array want = ReferencePad({mode, amounts, formatted(background).bytes},
                                  Resized(formatted(picture), job.scaled, filter));
  for (const Home home : {Home::kUsed, Home::kResident}) {
    FakeHost host(home);
    const ByteRef pixel = host.Add(background.bytes);
    const Source image{DType::kUint8, job.dims, host.Add(stored.bytes, home)};
    testing::AssertionResult result = Ok(DirectImage(host, image,
                                                     {.stride = stored.stride,
                                                      .blue_first = blue_first,
                                                      .yuv = is_yuv ? &stored.yuv : nullptr,
                                                      .gray_as_rgb = gray_as_rgb,
                                                      .crop = job.crop ? &*job.crop : nullptr,
                                                      .format = job.format,
                                                      .scaled = job.scaled,
                                                      .filter = filter,
                                                      .mode = mode,
                                                      .type = DType::kUint8,
                                                      .pads = job.pads,
                                                      .background = &pixel}));
    if (result) result = Same(host.results().at(0), want);
    if (result && host.inputs_untouched()) continue;
    return testing::AssertionFailure()
           << result.message()
           << Format("; {} to {} by {}, format {}, filter {}", job.dims, job.scaled, job.pads,
                     static_cast<int>(job.format), static_cast<int>(filter));
  }
  return testing::AssertionSuccess();
}

TEST(ImageResize, AnySmallSizeWithAnyFormatBorderAndCrop) {
  Random random(1);
  for (int round = 0; round < 900; ++round) {
    Job job{.dims = {random.Between(1, 30), random.Between(1, 30), random.Between(1, 4)}};
    job.pixels = job.dims[2] < 3 ? random.Among({Pixels::kRedFirst, Pixels::kGrayAsRgb})
                                 : static_cast<Pixels>(random.Between(0, job.dims[2] - 2));
    const bool needs_format =
        job.dims[2] == 2 || job.pixels == Pixels::kYuv || job.pixels == Pixels::kGrayAsRgb;
    job.format = static_cast<ColourFormat>(random.Between(needs_format ? 1 : 0, 3));
    Dims size = job.dims;
    if (random.OneIn(2)) {
      size = {random.Between(1, 30), random.Between(1, 30)};
      job.crop = {random.Between(-9, job.dims[0]), random.Between(-9, job.dims[1]), size[0], size[1]};
    }
    for (size_t axis = 0; axis < 2; ++axis)
      job.scaled.push_back(random.OneIn(3) ? size[axis] : random.Between(1, 30));
    for (size_t side = 0; side < 4; ++side)
      job.pads.push_back(random.Between((1 - job.scaled[side % 2]) / 2, 3));
    const PadMode mode = random.Among({PadMode::kConstant, PadMode::kReflect});
    ASSERT_TRUE(MatchesTheReference(job, random.Among(kFilters), mode, random));
  }
}

TEST(ImageResize, EveryWayOfTiling) {
  const std::vector<std::pair<const char*, Job>> rows = {
      {"several bands", {{50, 90, 4}, {70, 500}, {1, 2, -3, -4}, ColourFormat::kBgr}},
      {"several strips", {{2, 3000, 3}, {3, 8300}, {1, -5, 0, 2}}},
      {"several strips of gray", {{5, 8300, 4}, {5, 8300}, {0, -5, 1, 2}, ColourFormat::kGray}},
      {"more rows than the ring holds", {{70, 8190, 4}, {1, 8190}, {0, 0, 0, 0}}},
      {"the pass down first", {{700, 3, 3}, {40, 7}, {-2, -1, 1, 1}}},
      {"halved and cropped", {{14, 38, 3}, {7, 19}, {-1, -3, 1, -2}}},
      {"strips of YUV, from an odd column",
       {{3, 8301, 4}, {3, 8301}, {0, -5, 1, 2}, ColourFormat::kRgb, Pixels::kYuv}},
      {"strips of gray as RGB",
       {{2, 8300, 2}, {2, 8300}, {0, -5, 1, 2}, ColourFormat::kBgr, Pixels::kGrayAsRgb}},
      {"strips beside and across the picture",
       {{3, 300, 4},
        {5, 16500},
        {0, 0, 0, 0},
        ColourFormat::kBgr,
        Pixels::kYuv,
        Rectangle{-1, -16301, 5, 16500}}},
      {"nothing kept", {{4, 4, 4}, {9, 9}, {-9, 0, 2, 0}}},
  };
  Random random(2);
  for (const auto& [name, job] : rows) {
    for (const ResizeFilter filter : {kPillowBicubic, kOpenCvLinear, kTorchBilinear, kPillowNearest})
      ASSERT_TRUE(MatchesTheReference(job, filter, PadMode::kConstant, random)) << name;
  }
}

// FakeHost ends the process if a copy strays outside an array.
TEST(ImageResize, ACropReadsOnlyTheRowsThatItNeeds) {
  const Dims dims = {100, 8, 1};
  const Dims scaled = {50, 4};
  const Dims pads = {0, 0, -45, 0};
  for (const auto& [filter, rows] :
       {std::pair{kOpenCvLinear, 10}, {kPillowBilinear, 11}, {kPillowBicubic, 13}}) {
    FakeHost host;
    ASSERT_TRUE(Ok(DirectImage(host, {DType::kUint8, dims, host.Add(Bytes(rows * dims[1], 7))},
                               {.scaled = scaled, .filter = filter, .type = DType::kUint8, .pads = pads})));
    EXPECT_TRUE(Same(host.results().at(0).bytes, Bytes(20, 7)));
  }
}

TEST(ImageResize, AFailedAllocationComesBeforeAnyResult) {
  const Dims dims = {9, 9, 1};
  const Dims scaled = {5, 5};
  const Dims pads = {0, 0, 0, 0};
  for (const ResizeFilter filter : kFilters) {
    FakeHost host;
    const MemoryLimit limit(8);
    EXPECT_TRUE(
        Refused(DirectImage(host, {DType::kUint8, dims, host.Add(Bytes(81))},
                            {.scaled = scaled, .filter = filter, .type = DType::kUint8, .pads = pads}),
                Code::kOutOfMemory, "bytes"));
    EXPECT_TRUE(host.results().empty());
  }
}

}  // namespace
}  // namespace scanpad::test
