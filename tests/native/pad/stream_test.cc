// Pads through the host, by way of DirectPad, which asks for the result's place and streams to it.
#include "pad/direct.h"
#include "pad/small.h"
#include "support/expect.h"
#include "support/fake_host.h"
#include "support/reference.h"

namespace scanpad::test {
namespace {

using enum DType;
using enum PadMode;

constexpr std::array kModes = {kConstant, kReflect, kEdge, kWrap, kSymmetric};

struct Layout {
  DType type;
  Dims dims;
  std::vector<PadAmounts> amounts;
};

// Zeros, one element, or one for each place on an unpadded last axis.
Array ChooseFill(const Layout& layout, Random& random) {
  const bool can_vary = !layout.dims.empty() && layout.dims.back() > 0 && layout.amounts.back().before == 0 &&
                        layout.amounts.back().after == 0;
  const int64_t length = can_vary && random.OneIn(2) ? layout.dims.back() : 1;
  const size_t size = length * SizeOf(layout.type);
  return {layout.type, {length}, random.OneIn(4) ? Bytes(size) : RandomBytes(size, random)};
}

testing::AssertionResult MatchesTheReference(const Layout& layout, PadMode mode, Random& random) {
  const size_t rank = layout.dims.size();
  Dims axes(rank);
  Dims pads(2 * rank);
  for (size_t axis = 0; axis < rank; ++axis) {
    axes[axis] = static_cast<int64_t>(axis);
    pads[axis] = layout.amounts[axis].before;
    pads[rank + axis] = layout.amounts[axis].after;
  }
  const Array input{layout.type, layout.dims, RandomBytes(ByteCount(layout.type, layout.dims), random)};
  const Array fill = ChooseFill(layout, random);
  const Array want = ReferencePad({mode, layout.amounts, fill.bytes}, input);
  for (const Home from : {Home::kUsed, Home::kResident}) {
    for (const Home to : {Home::kFresh, Home::kUsed, Home::kResident}) {
      FakeHost host(to);
      const Source fill_source = host.Add(fill, Home::kUsed);
      testing::AssertionResult result =
          Ok(DirectPad(host, {host.Add(input, from), mode, axes, pads}, input.type, &fill_source));
      if (result) result = Same(host.results().at(0), want);
      if (result && host.inputs_untouched()) continue;
      return testing::AssertionFailure()
             << result.message()
             << Format("; {} {} by {} in mode {}, from home {} to {}", layout.type, layout.dims, pads,
                       static_cast<int>(mode), static_cast<int>(from), static_cast<int>(to));
    }
  }
  return testing::AssertionSuccess();
}

// Crops and pads wider than the axis included. Only constant mode gets an axis with nothing kept.
PadAmounts ChooseAmounts(int64_t length, PadMode mode, Random& random) {
  if (random.OneIn(3)) return {0, 0};
  for (;;) {
    const PadAmounts amounts{random.Between(-3, 7), random.Between(-3, 7)};
    if (length + amounts.before + amounts.after >= 0 && (mode == kConstant || amounts.Kept(length) > 0))
      return amounts;
  }
}

TEST(PadStream, SmallTensorsOfAnyRank) {
  Random random(1);
  for (int round = 0; round < 1500; ++round) {
    const PadMode mode = random.Among(kModes);
    Layout layout{random.Among({kUint8, kFloat16, kFloat32, kInt64, kComplex128}), Dims(random.Below(5)), {}};
    for (int64_t& dim : layout.dims) {
      dim = random.Between(mode == kConstant ? 0 : 1, 5);
      layout.amounts.push_back(ChooseAmounts(dim, mode, random));
    }
    ASSERT_TRUE(MatchesTheReference(layout, mode, random));
  }
}

TEST(PadStream, RowsAndBordersOfEveryShortLength) {
  Random random(2);
  for (int64_t length = 1; length <= 40; ++length) {
    for (const DType type : {kUint8, kUint16, kFloat32, kFloat64}) {
      const Layout layout{
          type, {random.Between(1, 9), length}, {{0, 0}, {random.Between(0, 18), random.Between(0, 18)}}};
      for (const PadMode mode : kModes) ASSERT_TRUE(MatchesTheReference(layout, mode, random));
    }
  }
}

TEST(PadStream, ManySlabsThatEachFitAVector) {
  Random random(4);
  for (int round = 0; round < 600; ++round) {
    const PadMode mode = random.Among(kModes);
    Layout layout{random.Among({kUint8, kUint8, kUint16, kFloat32}), {random.Between(60, 100)}, {{0, 0}}};
    for (int64_t axes = random.Between(1, 2); axes > 0; --axes) {
      layout.dims.push_back(random.Between(2, 4));
      layout.amounts.push_back({random.Between(-1, 1), random.Between(0, 2)});
    }
    if (random.OneIn(4)) layout.amounts.back() = {0, 0};
    if (random.OneIn(4)) layout.amounts.front() = {random.Between(-2, 2), random.Between(-2, 2)};
    ASSERT_TRUE(MatchesTheReference(layout, mode, random));
  }
}

TEST(PadStream, ShortRowsUnderAnyAxes) {
  Random random(5);
  for (int round = 0; round < 400; ++round) {
    const PadMode mode = random.Among(kModes);
    Layout layout{random.Among({kUint8, kUint8, kUint16, kFloat32}), {random.Between(40, 130)}, {}};
    for (int64_t axes = random.Between(1, 3); axes > 0; --axes)
      layout.dims.push_back(random.Between(1, axes == 2 && random.OneIn(3) ? 60 : axes == 1 ? 14 : 3));
    for (const int64_t dim : layout.dims) layout.amounts.push_back(ChooseAmounts(dim, mode, random));
    ASSERT_TRUE(MatchesTheReference(layout, mode, random));
  }
}

TEST(PadStream, EveryLayoutOverSeveralWindows) {
  const std::vector<std::pair<const char*, Layout>> rows = {
      {"one long row", {kFloat32, {80001}, {{200, 200}}}},
      {"borders far wider than the row", {kFloat32, {3}, {{40000, 60001}}}},
      {"many small planes", {kFloat32, {1, 80, 28, 28}, {{0, 0}, {0, 0}, {1, 1}, {1, 1}}}},
      {"planes larger than a window", {kFloat32, {2, 260, 131}, {{0, 0}, {16, 16}, {16, 16}}}},
      {"channels last", {kUint8, {320, 201, 3}, {{8, 9}, {70, 5}, {0, 0}}}},
      {"three columns to four", {kFloat32, {18001, 3}, {{0, 0}, {0, 1}}}},
      {"long rows", {kInt64, {9, 2100}, {{2, 11}, {3, -4}}}},
      {"rows longer than a window", {kInt64, {2, 18000}, {{1, 1}, {-1, 2}}}},
      {"an untouched axis longer than a window", {kInt64, {2, 18000}, {{1, 2}, {0, 0}}}},
      {"an untouched axis between two padded ones", {kUint16, {3, 8000, 5}, {{1, 0}, {0, 0}, {2, 2}}}},
      {"mirrors wider than a window", {kUint8, {2, 150001}, {{0, 1}, {140000, 70001}}}},
      {"mirrors of pixels", {kUint8, {3, 3000, 3}, {{0, 0}, {97, 400}, {0, 0}}}},
      {"a crop to a sliver", {kFloat32, {80, 1500}, {{-1, 3}, {-700, -797}}}},
  };
  Random random(3);
  for (const auto& [name, layout] : rows) {
    for (const PadMode mode : kModes) ASSERT_TRUE(MatchesTheReference(layout, mode, random)) << name;
  }
}

TEST(SmallPad, RepeatsWhatTheStreamDoes) {
  Random random(6);
  FakeHost host;
  int recorded = 0;
  for (int round = 0; round < 1000; ++round) {
    const PadMode mode = random.Among(kModes);
    Array input{random.Among({kUint8, kFloat32, kInt64}), Dims(random.Below(4)), {}};
    std::vector<PadAmounts> amounts;
    Dims pads(2 * input.dims.size());
    Dims axes;
    for (size_t axis = 0; axis < input.dims.size(); ++axis) {
      input.dims[axis] = random.Between(1, 9);
      amounts.push_back(ChooseAmounts(input.dims[axis], mode, random));
      pads[axis] = amounts.back().before;
      pads[input.dims.size() + axis] = amounts.back().after;
      axes.push_back(static_cast<int64_t>(axis));
    }
    const Source source{input.type, input.dims, {}};
    PadPlan plan;
    SmallPad pad;
    ASSERT_TRUE(Ok(PlanPad({source, mode, axes, pads}, plan)));
    if (!pad.Record(host.workspace(), source, mode, plan)) continue;
    ++recorded;
    for (int run = 0; run < 2; ++run) {
      input.bytes = RandomBytes(ByteCount(input.type, input.dims), random);
      const Bytes fill = RandomBytes(SizeOf(input.type), random);
      std::ranges::copy(fill, pad.fill());
      std::ranges::copy(input.bytes, pad.input());
      pad.Run();
      const Array want = ReferencePad({mode, amounts, fill}, input);
      ASSERT_TRUE(Same(Bytes(pad.result(), pad.result() + want.bytes.size()), want.bytes)) << round;
    }
  }
  EXPECT_GT(recorded, 800);
}

TEST(PadStream, PackedRowsMayStartInsideAByte) {
  FakeHost host;
  const Array input{kUint4, {2, 3}, {0x21, 0x43, 0x65}};
  const Dims pads = {0, 2};
  const Dims axes = {1};
  ASSERT_TRUE(Ok(DirectPad(host, {host.Add(input, Home::kUsed), kReflect, axes, pads}, kUint4, nullptr)));
  EXPECT_TRUE(Same(host.results().at(0), {kUint4, {2, 5}, {0x21, 0x23, 0x41, 0x65, 0x45}}));
}

}  // namespace
}  // namespace scanpad::test
