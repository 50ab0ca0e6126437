// Pictures through the host, by way of DirectImage, against a reference that takes one step at a time.
#include "image/direct.h"
#include "support/expect.h"
#include "support/fake_host.h"
#include "support/reference.h"

namespace scanpad::test {
namespace {

enum class ImageLayout : uint8_t { kHwc, kChw, kNhwc, kNchw };

using enum DType;
using enum ColourFormat;
using enum ImageLayout;

constexpr std::array kModes = {PadMode::kConstant, PadMode::kReflect, PadMode::kEdge, PadMode::kWrap,
                               PadMode::kSymmetric};

struct Job {
  DType from;
  Dims dims;
  // Top, left, bottom and right.
  Dims pads;
  DType to;
  ColourFormat format;
  ImageLayout layout;
  bool normalises;

  [[nodiscard]] bool planar() const { return layout == kChw || layout == kNchw; }
  [[nodiscard]] bool batched() const { return layout == kNhwc || layout == kNchw; }
};

// The elements of `array` in the order that `index_of` gives.
template <class IndexOf>
Array Picked(const Array& array, const Dims& dims, const IndexOf& index_of) {
  const size_t size = SizeOf(array.type);
  Array result{array.type, dims, Bytes(ByteCount(array.type, dims))};
  for (size_t i = 0; i * size < result.bytes.size(); ++i)
    std::memcpy(&result.bytes[i * size], &array.bytes[index_of(i) * size], size);
  return result;
}

Array Reference(const Job& job, PadMode mode, const Array& image, const std::vector<double>& constants,
                const Array& fill) {
  const int64_t channels = job.format == kUnchanged ? job.dims[2] : 3;
  Array pixels = Picked(image, {job.dims[0], job.dims[1], channels}, [&](size_t i) {
    return i / channels * job.dims[2] + (job.format == kBgr ? 2 - i % 3 : i % channels);
  });
  if (job.normalises) {
    auto values = Reinterpret<double>(Converted(pixels, kFloat64).bytes);
    for (size_t i = 0; i < values.size(); ++i) {
      const double* const by = &constants[i % channels * 3];
      values[i] = (values[i] * by[0] - by[1]) / by[2];
    }
    pixels = MakeArray(kFloat64, pixels.dims, values);
  }
  const std::vector<PadAmounts> amounts = {{job.pads[0], job.pads[2]}, {job.pads[1], job.pads[3]}, {0, 0}};
  Array result = ReferencePad({mode, amounts, fill.bytes}, Converted(pixels, job.to));
  if (job.planar()) {
    const size_t area = result.dims[0] * result.dims[1];
    result = Picked(result, {channels, result.dims[0], result.dims[1]},
                    [&](size_t i) { return i % area * channels + i / area; });
  }
  if (job.batched()) result.dims.insert(result.dims.begin(), 1);
  return result;
}

// A mean of 114 / 255 cancels one pixel exactly, which SplitLines gets wrong, so the tables are used too.
std::vector<double> ChooseConstants(int64_t channels, Random& random) {
  std::vector<double> constants;
  for (int64_t channel = 0; channel < channels; ++channel) {
    constants.push_back(random.Among({1.0, 1.0 / 255, -0.3}));
    constants.push_back(random.Among({0.0, 0.0, 0.485, 114.0 / 255}));
    constants.push_back(random.Among({1.0, 0.229}));
  }
  return constants;
}

testing::AssertionResult MatchesTheReference(const Job& job, PadMode mode, Random& random) {
  const int64_t channels = job.format == kUnchanged ? job.dims[2] : 3;
  const bool is_signed = Has(types::kSignedInts | types::kFloats, job.from);
  const Array image = RandomArray(job.from, job.dims, is_signed ? -128 : 0, is_signed ? 127 : 255, random);
  const std::vector<double> constants = ChooseConstants(channels, random);
  const Array fill = RandomArray(job.to, {random.OneIn(2) ? 1 : channels}, 0, random.Among({0, 100}), random);
  const Array want = Reference(job, mode, image, constants, fill);
  for (const Home from : {Home::kUsed, Home::kResident}) {
    for (const Home to : {Home::kFresh, Home::kUsed, Home::kResident}) {
      FakeHost host(to);
      const Source fill_source = host.Add(fill, Home::kUsed);
      const ImageOptions options{.format = job.format,
                                 .mode = mode,
                                 .planar = job.planar(),
                                 .batched = job.batched(),
                                 .type = job.to,
                                 .pads = job.pads,
                                 .fill = &fill_source,
                                 .constants = host.Add(Reinterpret<uint8_t>(constants)),
                                 .constants_count = job.normalises ? constants.size() / 3 : 0};
      testing::AssertionResult result = Ok(DirectImage(host, host.Add(image, from), options));
      if (result) result = Same(host.results().at(0), want);
      if (result && host.inputs_untouched()) continue;
      return testing::AssertionFailure()
             << result.message()
             << Format("; {} {} by {} to {} in mode {}, format {}, layout {}, from home {} to {}", job.from,
                       job.dims, job.pads, job.to, static_cast<int>(mode), static_cast<int>(job.format),
                       static_cast<int>(job.layout), static_cast<int>(from), static_cast<int>(to));
    }
  }
  return testing::AssertionSuccess();
}

TEST(ImageStream, EveryFormatOnBothSidesOfTheSizeThatMakesTables) {
  Random random(1);
  for (int round = 0; round < 600; ++round) {
    Job job{};
    job.from = random.Among({kUint8, kUint8, kUint8, kInt8, kUint16, kInt32, kFloat16, kFloat32, kFloat64});
    job.dims = {random.Between(5, 12), random.Between(5, 70), random.Among({1, 2, 3, 3, 4, 4, 5, 17})};
    for (int side = 0; side < 4; ++side) job.pads.push_back(random.OneIn(3) ? 0 : random.Between(-2, 7));
    const DType wider = Has(types::kInts, job.from) ? random.Among({kInt32, kInt64}) : kFloat64;
    job.to = random.Among({job.from, wider, kFloat32, kFloat32, kFloat16, kBfloat16, kFloat64});
    job.format = job.dims[2] == 3 || job.dims[2] == 4 ? random.Among({kUnchanged, kRgb, kBgr}) : kUnchanged;
    job.layout = random.Among({kHwc, kChw, kNhwc, kNchw});
    job.normalises = Has(types::kFloats, job.to) && !random.OneIn(3);
    ASSERT_TRUE(MatchesTheReference(job, random.Among(kModes), random));
  }
}

TEST(ImageStream, EveryWayOfTiling) {
  const std::vector<std::pair<const char*, Job>> rows = {
      {"several bands", {kUint8, {130, 301, 4}, {3, 2, 1, 5}, kFloat32, kRgb, kNchw, true}},
      {"bands without side borders", {kUint8, {130, 301, 3}, {3, 0, 1, 0}, kFloat32, kBgr, kHwc, true}},
      {"rows wider than a window", {kUint8, {2, 34001, 4}, {1, 9, 0, -3}, kFloat32, kBgr, kChw, true}},
      {"borders wider than a window", {kUint8, {2, 9, 3}, {0, 9000, 1, 9}, kFloat64, kRgb, kHwc, false}},
      {"a crop to a sliver", {kFloat32, {9, 900, 3}, {-1, -400, 2, -493}, kFloat32, kRgb, kChw, true}},
      {"one column", {kUint8, {40000, 1, 4}, {0, 1, 0, 0}, kUint8, kBgr, kHwc, false}},
      {"the most channels", {kInt64, {2, 9, 2048}, {0, 1, 1, 0}, kFloat64, kUnchanged, kHwc, true}},
      {"the most planes", {kFloat64, {2, 9, 2048}, {0, 1, 1, 0}, kFloat32, kUnchanged, kChw, true}},
  };
  Random random(2);
  for (const auto& [name, job] : rows) {
    for (const PadMode mode : {PadMode::kConstant, PadMode::kReflect})
      ASSERT_TRUE(MatchesTheReference(job, mode, random)) << name;
  }
}

TEST(ImageStream, ACropOfAPictureOf4GiBIsRefused) {
  FakeHost host;
  const Dims dims = {1 << 15, 1 << 15, 4};
  const Dims pads = {1 - dims[0], 1 - dims[1], 0, 0};
  EXPECT_TRUE(Refused(DirectImage(host, {kUint8, dims, host.Add(Bytes())}, {.type = kUint8, .pads = pads}),
                      Code::kOutOfMemory, "4 GiB"));
}

TEST(ImageStream, NothingKeptLeavesOnlyTheFill) {
  Random random(3);
  for (const Dims& pads : {Dims{-3, 1, 2, 0}, Dims{0, 4, 0, -3}, Dims{-3, 0, 0, 0}})
    EXPECT_TRUE(
        MatchesTheReference({kUint8, {3, 3, 4}, pads, kFloat32, kRgb, kChw, true}, kModes[0], random));
}

}  // namespace
}  // namespace scanpad::test
