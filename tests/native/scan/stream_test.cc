// Scans through the host, by way of DirectScan, which asks for the result's place and streams to it.
#include "scan/direct.h"
#include "scan/kernels/extrema.h"
#include "scan/kernels/product.h"
#include "support/expect.h"
#include "support/fake_host.h"
#include "support/reference.h"

namespace scanpad::test {
namespace {

using enum DType;

Source SourceOf(const Array& array) { return {array.type, array.dims, ByteRef::At(array.bytes.data())}; }

// The initial values and the offsets go where the input does.
Array Stream(ScanConfig config, const Array& input, Home from, Home to, bool in_place = false) {
  FakeHost host(to);
  const Source source = host.Add(input, from);
  if (in_place) host.OverwriteFirstArray();
  std::array<Source, 2> registered;
  const auto register_array = [&](const Source*& operand, Source& copy) {
    if (operand == nullptr) return;
    const uint8_t* const bytes = operand->place.pointer();
    copy = {operand->type, operand->dims,
            host.Add(Bytes(bytes, bytes + ByteCount(operand->type, operand->dims)), from)};
    operand = &copy;
  };
  register_array(config.initial, registered[0]);
  register_array(config.offsets, registered[1]);
  EXPECT_TRUE(Ok(DirectScan(host, config, source)));
  EXPECT_TRUE(host.inputs_untouched());
  return host.results().at(0);
}

// Segments that are empty, short or long, in a type that holds them.
Array RandomOffsets(int64_t length, Random& random) {
  const auto longest = random.Among<int64_t>({1, 20, 20, 300, length + 1});
  std::vector<int64_t> offsets = {0};
  while (offsets.back() < length || random.OneIn(2)) {
    offsets.push_back(
        std::min(length, offsets.back() + random.Between(0, random.OneIn(3000) ? length : longest)));
  }
  return Converted(Int64s(offsets),
                   random.Among({kInt32, kUint32, kInt64, kUint64, length < 256 ? kUint8 : kInt32}));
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
  if (!config.operation->grows) return RandomArray(type, dims, is_signed ? -99 : 0, 99, random);
  if (config.operation == &SumOperation()) return RandomArray(type, dims, is_signed ? -1 : 0, 1, random);
  std::vector<int32_t> factors(CountOf(dims));
  for (int32_t& factor : factors) factor = random.OneIn(2) ? 1 : is_signed ? -1 : 3;
  return Converted(MakeArray(kInt32, dims, factors), type);
}

// Chooses every option that is not given.
testing::AssertionResult MatchesTheReference(const Dims& dims, const Dims& axes, Types types,
                                             Random& random) {
  ScanConfig config{.operation = random.Among({&SumOperation(), &SumOperation(), &SumOperation(),
                                               &ProductOperation(), &MaxOperation(), &MinOperation()}),
                    .exclusive = random.OneIn(3),
                    .reverse = random.OneIn(2),
                    .sequential = random.OneIn(3),
                    .type = types.result,
                    .axes = axes};
  config.include_initial = !config.exclusive && random.OneIn(3);
  Array offsets;
  Source offsets_source;
  if (axes.size() == 1 && !config.include_initial && random.OneIn(2)) {
    offsets = RandomOffsets(dims[axes[0]], random);
    offsets_source = SourceOf(offsets);
    config.offsets = &offsets_source;
  }
  Dims scans = dims;
  scans.erase(scans.begin() + axes[0]);
  const Array initial =
      RandomArray(config.type, config.offsets == nullptr && random.OneIn(2) ? scans : Dims{}, 2, 9, random);
  const Source initial_source = SourceOf(initial);
  // The reference lacks the identities of a maximum and a minimum.
  if (!config.operation->grows && axes.size() > 1) config.exclusive = config.include_initial = false;
  const bool shows_identity = !config.operation->grows && (config.exclusive || config.include_initial);
  if (axes.size() == 1 && (shows_identity || random.OneIn(3))) config.initial = &initial_source;
  const Array input = InputFor(config, types.input, dims, random);
  const Home from = random.Among({Home::kUsed, Home::kResident});
  const Home to = random.Among({Home::kFresh, Home::kUsed, Home::kResident});
  const bool in_place = types.input == types.result && random.OneIn(4);
  return Same(Stream(config, input, from, to, in_place), ReferenceScan(config, input)) << Format(
             "; {} {} to {} on axes {}, adds {}, grows {}, exclusive {}, reverse {}, includeInitial {}, in "
             "place {}, "
             "initial {}, offsets {}",
             input.type, dims, config.type, axes, config.operation->adds, config.operation->grows,
             config.exclusive, config.reverse, config.include_initial, in_place,
             config.initial != nullptr ? CountOf(initial.dims) : 0, offsets.dims);
}

TEST(ScanStream, SmallTensorsOnAnyAxes) {
  Random random(1);
  for (int round = 0; round < 4000; ++round) {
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
        {{window / 4, 9}, {1}},
        {{17, window / 8 + 1}, {0}},
        {{3, window / 6, 1, 2, 1}, {4, 0, 3, 2}},
    };
    for (const auto& [dims, axes] : layouts) ASSERT_TRUE(MatchesTheReference(dims, axes, types, random));
  }
}

TEST(ScanStream, ManyTinyAxes) {
  Random random(7);
  for (int round = 0; round < 60; ++round) {
    Dims dims(random.Between(6, 10));
    Dims axes;
    for (int64_t axis = 0; axis < std::ssize(dims); ++axis) {
      dims[axis] = random.Between(1, 3);
      if (axis == 2 || !random.OneIn(4))
        axes.insert(axes.begin() + random.Between(0, std::ssize(axes)), axis);
    }
    const ScanConfig config{.operation = &SumOperation(),
                            .reverse = random.OneIn(2),
                            .include_initial = true,
                            .type = kInt32,
                            .axes = axes};
    const Array input = RandomArray(kInt32, dims, 0, 99, random);
    ASSERT_TRUE(Same(Stream(config, input, random.Among({Home::kUsed, Home::kResident}), Home::kUsed),
                     ReferenceScan(config, input)))
        << Format("{} on {}", dims, axes);
  }
}

TEST(ScanStream, IntegralImagesOfBytes) {
  Random random(8);
  for (const Dims& dims :
       {Dims{1, 1, 32}, {3, 5, 33}, {1, 0, 40}, {2, 700, 95}, {1, 3, 32767}, {1, 3, 32768}}) {
    for (const bool include_initial : {false, true}) {
      const Dims axes = random.OneIn(2) ? Dims{1, 2} : Dims{2, 1};
      const ScanConfig config{
          .operation = &SumOperation(), .include_initial = include_initial, .type = kUint32, .axes = axes};
      const Array input = RandomArray(kUint8, dims, random.Among({0, 250}), 255, random);
      for (const Home home : {Home::kUsed, Home::kResident})
        EXPECT_TRUE(Same(Stream(config, input, home, home), ReferenceScan(config, input)))
            << Format("{}", dims);
    }
  }
}

TEST(ScanStream, EveryColumnRoundsAlikeWhereverAWindowEnds) {
  const Dims axes = {0};
  const ScanConfig config{.operation = &SumOperation(), .type = kFloat32, .axes = axes};
  const int64_t width = kWindowBytes / sizeof(float) + 1;
  const Array tenths = MakeArray(kFloat32, {31, width}, std::vector<float>(31 * width, 0.1F));
  const auto sums = Reinterpret<float>(Stream(config, tenths, Home::kUsed, Home::kFresh).bytes);
  for (size_t i = 0; i < sums.size(); ++i) ASSERT_EQ(sums[i], sums[i - i % width]) << i;
}

TEST(ScanStream, BadOffsetsAreRefusedBeforeAnyResult) {
  std::vector<int64_t> late(5000, 0);
  late[2047] = 1;
  const std::vector<std::pair<Array, const char*>> rows = {
      {Int64s({}), "offsets is empty"},
      {Int64s({1, 3}), "starts at 1"},
      {Int64s({0, 2, 1, 3}), "offsets[2] is 1 after 2"},
      {Int64s({0, (int64_t{1} << 32) + 1, 3}), "offsets[2] is 3 after 4294967297"},
      {Int64s(late), "offsets[2048] is 0 after 1"},
      {Int64s({0, 2}), "ends at 2, and must end at the length of the axis, 3"},
      {Floats({0, 3}), "must be a list of integers"},
  };
  for (const auto& [offsets, words] : rows) {
    FakeHost host;
    const Dims axes = {0};
    const Source input = host.Add(Floats({1, 2, 3}), Home::kUsed);
    const Source registered = host.Add(offsets, Home::kUsed);
    const ScanConfig config{.operation = &SumOperation(), .axes = axes, .offsets = &registered};
    EXPECT_TRUE(Refused(DirectScan(host, config, input), Code::kInvalidArgument, words));
    EXPECT_TRUE(host.results().empty());
  }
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
