// Maps through the host, by way of DirectMap, against a reference that places each pixel with integers.
#include "image/maps/direct.h"
#include "support/expect.h"
#include "support/fake_host.h"

namespace scanpad::test {
namespace {

using enum DType;
using enum MapFilter;

struct Tap {
  int64_t cell;
  double weight;
};

// The cells that each pixel reads, which are none if the model did not see it.
std::vector<std::vector<Tap>> ReferenceTaps(const AxisPlacement& axis, int64_t cells, MapFilter filter) {
  // Positions in the result are counted in a unit that makes them whole, and so is the length of a cell.
  const auto place = [&](int64_t half_pixels) {
    return (2 * axis.offset * axis.crop_length + (half_pixels - 2 * axis.crop_start) * axis.scaled) * cells;
  };
  const int64_t cell = 2 * axis.crop_length * axis.result;
  const int64_t begin = place(2 * std::max<int64_t>(axis.crop_start, 0));
  const int64_t end = place(2 * std::min(axis.crop_start + axis.crop_length, axis.picture));
  int64_t first = 0;
  int64_t last = cells - 1;
  while (first < last && (first + 1) * cell <= begin) ++first;
  while (last > first && last * cell >= end) --last;

  std::vector<std::vector<Tap>> taps(axis.picture);
  for (int64_t pixel = 0; pixel < axis.picture; ++pixel) {
    const int64_t centre = place(2 * pixel + 1);
    if (centre < std::max<int64_t>(begin, 0) || centre >= std::min(end, cells * cell)) continue;
    const int64_t position = std::clamp(centre - cell / 2, first * cell, last * cell);
    const double fraction = static_cast<double>(position % cell) / static_cast<double>(cell);
    if (filter == kNearest) {
      taps[pixel] = {{centre / cell, 1}};
    } else {
      taps[pixel] = {{position / cell, 1 - fraction}, {std::min(position / cell + 1, last), fraction}};
    }
  }
  return taps;
}

// `map` has three dims.
std::vector<double> Reference(const Array& map, const MapOptions& options, double value) {
  const auto cells = Reinterpret<double>(Converted(map, kFloat64).bytes);
  const auto rows = ReferenceTaps(options.down, map.dims[1], options.filter);
  const auto columns = ReferenceTaps(options.across, map.dims[2], options.filter);
  std::vector<double> pixels;
  for (int64_t plane = 0; plane < map.dims[0]; ++plane) {
    for (const auto& row : rows) {
      for (const auto& column : columns) {
        double sum = row.empty() || column.empty() ? value : 0;
        for (const Tap& y : row) {
          for (const Tap& x : column)
            sum += y.weight * x.weight * cells[(plane * map.dims[1] + y.cell) * map.dims[2] + x.cell];
        }
        pixels.push_back(sum);
      }
    }
  }
  return pixels;
}

// For cells below 128.
double ToleranceOf(DType type, MapFilter filter) {
  if (filter == kNearest) return 0;
  if (Has(types::kHalves, type)) return type == kFloat16 ? 0.0313 : 0.2501;
  return type == kFloat32 ? 3e-5 : 1e-9;
}

testing::AssertionResult MatchesTheReference(DType type, const Dims& dims, MapOptions options,
                                             Random& random) {
  const Array map = RandomArray(type, dims, 0, 127, random);
  const std::vector<double> want = Reference(map, options, 1);
  FakeHost host(random.Among({Home::kFresh, Home::kUsed, Home::kResident}));
  const ByteRef value = host.Add(Converted(Floats({1}), type).bytes);
  options.value = &value;
  const Source source = host.Add(map, random.Among({Home::kUsed, Home::kResident}));
  if (testing::AssertionResult ran = Ok(DirectMap(host, source, options)); !ran) return ran;

  const Array result = host.results().at(0);
  if (result.type != type || result.dims != Dims{dims[0], options.down.picture, options.across.picture})
    return testing::AssertionFailure() << Format("the result is {} {}", result.type, result.dims);
  const auto got = Reinterpret<double>(Converted(result, kFloat64).bytes);
  for (size_t i = 0; i < want.size(); ++i) {
    if (std::abs(got[i] - want[i]) <= ToleranceOf(type, options.filter)) continue;
    return testing::AssertionFailure() << Format("{} {} to {}: element {} is ", type, dims, result.dims, i)
                                       << got[i] << ", and not " << want[i];
  }
  return testing::AssertionResult(host.inputs_untouched());
}

AxisPlacement RandomPlacement(Random& random) {
  const int64_t picture = random.Between(1, 40);
  const bool crops = random.OneIn(2);
  const int64_t scaled = random.Between(1, 40);
  const int64_t offset = random.Between(-scaled / 2, 8);
  return {.picture = picture,
          .crop_start = crops ? random.Between(-8, picture) : 0,
          .crop_length = crops ? random.Between(1, 40) : picture,
          .scaled = scaled,
          .offset = offset,
          .result = std::max<int64_t>(offset + scaled + random.Between(-6, 8), 0)};
}

AxisPlacement Stretched(int64_t picture) { return {picture, 0, picture, 64, 0, 64}; }

TEST(Maps, EveryTypeAndPlacement) {
  Random random(1);
  for (int round = 0; round < 1500; ++round) {
    const DType type = random.Among({kFloat32, kFloat32, kFloat64, kFloat16, kBfloat16, kBool, kUint8, kInt8,
                                     kUint16, kInt16, kUint32, kInt32, kUint64, kInt64});
    const MapFilter filter = Has(types::kFloats, type) && !random.OneIn(4) ? kLinear : kNearest;
    const Dims dims = {random.Between(0, 3), random.Between(1, 30), random.Between(1, 30)};
    ASSERT_TRUE(
        MatchesTheReference(type, dims, {RandomPlacement(random), RandomPlacement(random), filter}, random))
        << "round " << round;
  }
}

TEST(Maps, SeveralStripsAndTiles) {
  Random random(2);
  const AxisPlacement narrow_crop = {40000, 35000, 100, 64, 0, 64};
  for (const auto& [type, filter] : {std::pair{kFloat32, kLinear}, {kFloat16, kLinear}, {kInt64, kNearest}}) {
    EXPECT_TRUE(MatchesTheReference(type, {2, 3, 50}, {Stretched(10), Stretched(8200), filter}, random));
    EXPECT_TRUE(MatchesTheReference(type, {2, 2, 20000}, {Stretched(3), Stretched(700), filter}, random));
    EXPECT_TRUE(MatchesTheReference(type, {1, 2, 20000}, {Stretched(3), Stretched(2), filter}, random));
    EXPECT_TRUE(MatchesTheReference(type, {1, 9, 9}, {Stretched(300), Stretched(300), filter}, random));
    EXPECT_TRUE(MatchesTheReference(type, {1, 9, 9}, {{3, 1, 1, 8, 0, 8}, narrow_crop, filter}, random));
  }
}

TEST(Maps, RefusalsOpenNoResult) {
  const auto refuses = [](DType type, const Dims& dims, int64_t side, Code code, std::string_view words) {
    FakeHost host;
    const Status status = DirectMap(host, {type, dims, {}}, {Stretched(side), Stretched(side), kLinear});
    EXPECT_TRUE(Refused(status, code, words));
    EXPECT_TRUE(host.results().empty());
  };
  refuses(kFloat32, {4}, 8, Code::kInvalidArgument, "at least two");
  refuses(kFloat32, {4, 0}, 8, Code::kInvalidArgument, "no cells");
  refuses(kInt32, {4, 4}, 8, Code::kInvalidArgument, "labels");
  refuses(kComplex64, {4, 4}, 8, Code::kInvalidArgument, "the map is complex64");
  refuses(kFloat32, {4, 4}, 1 << 15, Code::kOutOfMemory, "[32768, 32768]");
}

}  // namespace
}  // namespace scanpad::test
