// Resizes through the host, by way of DirectImage, against scalar code that makes one whole picture after
// another.
#include <cmath>

#include "image/direct.h"
#include "support/expect.h"
#include "support/fake_host.h"
#include "support/reference.h"

namespace scanpad::test {
namespace {

using enum ResizeFilter;

constexpr std::array kFilters = {kPillowBilinear, kPillowBicubic, kOpenCvLinear};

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

Array PillowPass(const Array& picture, size_t axis, int64_t length, bool cubic) {
  const double scale = static_cast<double>(picture.dims[axis]) / static_cast<double>(length);
  const double widening = std::max(scale, 1.0);
  std::vector<std::vector<std::pair<int64_t, int64_t>>> taps(length);
  for (int64_t i = 0; i < length; ++i) {
    const double centre = (static_cast<double>(i) + 0.5) * scale;
    const int64_t first = std::max<int64_t>(std::lrint(centre - 2 * widening) - 1, 0);
    const int64_t end = std::min<int64_t>(std::lrint(centre + 2 * widening) + 1, picture.dims[axis]);
    const auto share = [&](int64_t j) {
      return PillowFilter(std::fabs((static_cast<double>(j) - centre + 0.5) * (1 / widening)), cubic);
    };
    double total = 0;
    for (int64_t j = first; j < end; ++j) total += share(j);
    for (int64_t j = first; j < end; ++j) taps[i].emplace_back(j, std::lround(share(j) / total * 0x1p22));
  }
  Dims dims = picture.dims;
  dims[axis] = length;
  return Tabulate(dims, [&](int64_t y, int64_t x, int64_t c) {
    int64_t sum = 1 << 21;
    for (const auto& [j, weight] : taps[axis == 0 ? y : x])
      sum += weight * (axis == 0 ? At(picture, j, x, c) : At(picture, y, j, c));
    return std::clamp<int64_t>(sum >> 22, 0, 255);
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
  const size_t first = picture.dims[0] > 100 * picture.dims[1] && size[0] < picture.dims[0] ? 0 : 1;
  picture = WithAlpha(picture, [](int colour, int alpha) { return (2 * colour * alpha + 255) / 510; });
  for (const size_t axis : {first, 1 - first})
    picture = PillowPass(picture, axis, size[axis], filter == kPillowBicubic);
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

struct Job {
  Dims dims;
  Dims scaled;
  // Top, left, bottom and right.
  Dims pads;
  ColourFormat format = ColourFormat::kUnchanged;
};

// The picture has a random stride and background.
testing::AssertionResult MatchesTheReference(const Job& job, ResizeFilter filter, PadMode mode,
                                             Random& random) {
  const int64_t row = job.dims[1] * job.dims[2];
  const int64_t stride = row + random.Among({0, 0, 1, 13});
  const Array stored = RandomArray(DType::kUint8, {(job.dims[0] - 1) * stride + row}, 0, 255, random);
  const Array picture = Tabulate(job.dims, [&](int64_t y, int64_t x, int64_t c) {
    return stored.bytes[y * stride + x * job.dims[2] + c];
  });
  const Array background = RandomArray(DType::kUint8, {1, 1, job.dims[2]}, 0, 255, random);
  const std::vector<PadAmounts> amounts = {{job.pads[0], job.pads[2]}, {job.pads[1], job.pads[3]}, {0, 0}};
  const Array want = ReferencePad({mode, amounts, Formatted(background, job.format).bytes},
                                  Resized(Formatted(picture, job.format), job.scaled, filter));
  for (const Home home : {Home::kUsed, Home::kResident}) {
    FakeHost host(home);
    const ByteRef pixel = host.Add(background.bytes);
    const Source image{DType::kUint8, job.dims, host.Add(stored.bytes, home)};
    testing::AssertionResult result = Ok(DirectImage(host, image,
                                                     {.stride = stride,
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
  for (int round = 0; round < 500; ++round) {
    Job job{.dims = {random.Between(1, 30), random.Between(1, 30), random.Between(1, 4)}};
    job.format = static_cast<ColourFormat>(random.Between(job.dims[2] == 2 ? 1 : 0, 3));
    for (size_t axis = 0; axis < 2; ++axis)
      job.scaled.push_back(random.OneIn(4) ? job.dims[axis] : random.Between(1, 30));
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
      {"nothing kept", {{4, 4, 4}, {9, 9}, {-9, 0, 2, 0}}},
  };
  Random random(2);
  for (const auto& [name, job] : rows) {
    for (const ResizeFilter filter : {kPillowBicubic, kOpenCvLinear})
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
