// Scans through the host, by way of DirectScan, which asks for the result's place and streams to it.
#include "ops/direct_scan.h"
#include "stream/transfer.h"
#include "support/expect.h"
#include "support/fake_host.h"
#include "support/reference.h"

namespace scanpad::test {
namespace {

using enum DType;

Array Stream(const ScanConfig& config, const Array& input, Home from, Home to, bool in_place = false) {
  FakeHost host(to);
  const Source source = host.Add(input, from);
  if (in_place) host.OverwriteFirstArray();
  const Source initial{config.type, {}, Place::At(config.initial)};
  EXPECT_TRUE(Ok(DirectScan(host, config, source, config.initial != nullptr ? &initial : nullptr)));
  EXPECT_TRUE(host.inputs_untouched());
  return host.results().at(0);
}

struct Types {
  DType input;
  DType result;
};
constexpr auto kTypes = std::to_array<Types>({{kFloat32, kFloat32},
                                              {kFloat64, kFloat64},
                                              {kInt32, kInt32},
                                              {kInt64, kInt64},
                                              {kFloat16, kFloat16},
                                              {kBfloat16, kBfloat16},
                                              {kUint8, kUint8},
                                              {kUint8, kUint32},
                                              {kBool, kInt64},
                                              {kInt16, kFloat32},
                                              {kFloat16, kFloat64},
                                              {kInt32, kInt64},
                                              {kUint32, kUint64}});

// Numbers whose running values are whole and small, or wrap.
Array InputFor(const ScanConfig& config, DType type, const Dims& dims, Random& random) {
  const bool is_signed = Has(types::kFloats | types::kSignedInts, type);
  if (config.operation == &SumOperation()) return RandomArray(type, dims, is_signed ? -1 : 0, 1, random);
  std::vector<int32_t> factors(CountOf(dims));
  for (int32_t& factor : factors) factor = random.OneIn(2) ? 1 : is_signed ? -1 : 3;
  return Converted(MakeArray(kInt32, dims, factors), type);
}

// Chooses every option that is not given.
testing::AssertionResult MatchesTheReference(const Dims& dims, const Dims& axes, Types types,
                                             Random& random) {
  ScanConfig config{.operation = random.OneIn(4) ? &ProductOperation() : &SumOperation(),
                    .exclusive = random.OneIn(3),
                    .reverse = random.OneIn(2),
                    .sequential = random.OneIn(3),
                    .type = types.result,
                    .axes = axes};
  config.include_initial = !config.exclusive && random.OneIn(3);
  const Array initial = RandomArray(config.type, {}, 2, 3, random);
  if (axes.size() == 1 && random.OneIn(4)) config.initial = initial.bytes.data();
  const Array input = InputFor(config, types.input, dims, random);
  const Home from = random.Among({Home::kUsed, Home::kResident});
  const Home to = random.Among({Home::kFresh, Home::kUsed, Home::kResident});
  const bool in_place = types.input == types.result && random.OneIn(4);
  return Same(Stream(config, input, from, to, in_place), ReferenceScan(config, input)) << Format(
             "; {} {} to {} on axes {}, product {}, exclusive {}, reverse {}, includeInitial {}, in place {}",
             input.type, dims, config.type, axes, config.operation == &ProductOperation(), config.exclusive,
             config.reverse, config.include_initial, in_place);
}

TEST(ScanStream, SmallTensorsOnAnyAxes) {
  Random random(1);
  for (int round = 0; round < 1500; ++round) {
    Dims dims(random.Between(1, 4));
    Dims axes;
    for (int64_t axis = 0; axis < std::ssize(dims); ++axis) {
      dims[axis] = random.OneIn(20) ? 0 : random.Between(1, 6);
      axes.insert(axes.begin() + random.Between(0, axis), axis);
    }
    axes.resize(random.Between(1, std::ssize(axes)));
    ASSERT_TRUE(MatchesTheReference(dims, axes, random.Among(kTypes), random));
  }
}

TEST(ScanStream, EveryLayoutOverSeveralWindows) {
  Random random(2);
  for (const Types types : kTypes) {
    const auto window = static_cast<int64_t>(kWindowBytes / std::max<size_t>(SizeOf(types.result), 4));
    const std::vector<std::pair<Dims, Dims>> layouts = {
        {{2 * window + random.Between(-1, 1)}, {0}},
        {{2, window + random.Between(-1, 3)}, {1}},
        {{window / 2 + 1, 4}, {1}},
        {{window / 2 + 1, 3}, {0}},
        {{window / 60, 131}, {0}},
        {{2, 3, window / 3 + 1}, {1}},
        {{3, window + random.Between(-1, 3)}, {0}},
        {{window / 60, 131}, {0, 1}},
        {{window / 200, 131, 3}, {1, 0}},
        {{2, window + 1}, {0, 1}},
        {{2, window / 5, 7}, {2, 0}},
    };
    for (const auto& [dims, axes] : layouts) ASSERT_TRUE(MatchesTheReference(dims, axes, types, random));
  }
}

TEST(ScanStream, AColumnThatIsLeftOverFromAWindowIsCarriedToo) {
  const Dims axes = {0};
  const ScanConfig config{.operation = &SumOperation(), .type = kFloat32, .axes = axes};
  Random random(3);
  const Array ones = RandomArray(kFloat32, {3, kWindowBytes / sizeof(float) + 1}, 1, 1, random);
  EXPECT_EQ(Reinterpret<float>(Stream(config, ones, Home::kUsed, Home::kFresh).bytes).back(), 3);
}

TEST(ScanStream, FloatBitsDependNeitherOnTheBatchNorOnWhereTheArraysAre) {
  Random random(4);
  const Dims axes = {1};
  for (const int64_t length : {2, 3, 4, 5, 7, 33, 1030, 20001}) {
    std::vector<float> row(length);
    for (float& element : row) element = static_cast<float>(random.Fraction() - 0.4);
    std::vector<float> batch;
    for (int copy = 0; copy < 3; ++copy) batch.insert(batch.end(), row.begin(), row.end());
    for (const bool reverse : {false, true}) {
      const ScanConfig config{
          .operation = &SumOperation(), .reverse = reverse, .type = kFloat32, .axes = axes};
      const Bytes alone =
          Stream(config, MakeArray(kFloat32, {1, length}, row), Home::kResident, Home::kResident).bytes;
      const Bytes all =
          Stream(config, MakeArray(kFloat32, {3, length}, batch), Home::kUsed, Home::kFresh).bytes;
      for (size_t at = 0; at < all.size(); at += alone.size())
        EXPECT_TRUE(Same({all.data() + at, all.data() + at + alone.size()}, alone)) << length;
    }
  }
}

TEST(ScanStream, SequentialSumsKeepTheSignOfZero) {
  const Dims axes = {0};
  const Array zeros = Floats({-0.0F, -0.0F, -0.0F});
  ScanConfig config{.operation = &SumOperation(), .sequential = true, .type = kFloat32, .axes = axes};
  EXPECT_TRUE(Same(Stream(config, zeros, Home::kUsed, Home::kUsed), zeros));
  config.exclusive = true;
  EXPECT_TRUE(Same(Stream(config, zeros, Home::kUsed, Home::kUsed), Floats({0.0F, -0.0F, -0.0F})));
}

}  // namespace
}  // namespace scanpad::test
