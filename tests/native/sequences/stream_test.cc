// Batches through the host, by way of DirectSequences, against a pad of each sequence on its own.
#include "sequences/stream.h"

#include "sequences/direct.h"
#include "support/expect.h"
#include "support/fake_host.h"
#include "support/reference.h"

namespace scanpad::test {
namespace {

using enum DType;

struct Batch {
  std::vector<DType> from;
  DType to;
  Dims dims;
  DType mask;
};

std::vector<Sequence> Scatter(FakeHost& host, const std::vector<Array>& arrays, Random& random) {
  std::vector<Sequence> list;
  for (const Array& array : arrays) {
    const ByteRef place = host.Add(array.bytes, random.Among({Home::kUsed, Home::kResident}));
    list.push_back(
        {static_cast<uint32_t>(array.type), static_cast<uint32_t>(array.dims[0]), place.array, place.offset});
  }
  return list;
}

void AppendRow(Array& batch, const Array& sequence, bool at_end, const Bytes& fill) {
  const int64_t padding = batch.dims[1] - sequence.dims[0];
  std::vector<PadAmounts> amounts(sequence.dims.size());
  amounts[0] = {at_end ? padding : 0, at_end ? 0 : padding};
  const Array row = ReferencePad({PadMode::kConstant, amounts, fill},
                                 sequence.type == batch.type ? sequence : Converted(sequence, batch.type));
  batch.bytes.insert(batch.bytes.end(), row.bytes.begin(), row.bytes.end());
}

void Check(const Batch& batch, Random& random) {
  const bool at_end = random.OneIn(2);
  const bool varies = batch.dims.size() > 2 && batch.dims.back() > 0 && random.OneIn(2);
  const Array fill = RandomArray(batch.to, {varies ? batch.dims.back() : 1}, 0, random.Among({0, 9}), random);
  std::vector<Array> arrays;
  std::vector<Array> want = {{batch.to, batch.dims, {}}};
  if (batch.mask != kUnknown) want.push_back({batch.mask, {batch.dims[0], batch.dims[1]}, {}});
  for (int64_t row = 0; row < batch.dims[0]; ++row) {
    Dims dims(batch.dims.begin() + 1, batch.dims.end());
    dims[0] = random.Among({int64_t{0}, dims[0], random.Between(0, dims[0]), random.Between(0, dims[0])});
    arrays.push_back(RandomArray(random.Among(batch.from), dims, 0, 100, random));
    AppendRow(want[0], arrays.back(), at_end, fill.bytes);
    if (want.size() > 1) AppendRow(want[1], {kBool, {dims[0]}, Bytes(dims[0], 1)}, at_end, {});
  }
  for (const Home to : {Home::kFresh, Home::kUsed, Home::kResident}) {
    SCOPED_TRACE(Format("{} {} with a mask of {}, to home {}", batch.to, batch.dims, batch.mask,
                        static_cast<int>(to)));
    FakeHost host(to);
    const Source fill_source = host.Add(fill, Home::kUsed);
    const ByteRef list = host.Add(Reinterpret<uint8_t>(Scatter(host, arrays, random)));
    ASSERT_TRUE(Ok(DirectSequences(host, list, {batch.to, batch.dims, at_end, &fill_source, batch.mask})));
    const std::vector<Array> results = host.results();
    ASSERT_EQ(results.size(), want.size());
    for (size_t i = 0; i < want.size(); ++i) ASSERT_TRUE(Same(results[i], want[i])) << "result " << i;
    ASSERT_TRUE(host.inputs_untouched());
  }
}

TEST(SequencesStream, SmallBatches) {
  const std::vector<std::pair<std::vector<DType>, DType>> types = {
      {{kInt32}, kInt64},
      {{kUint8, kInt32, kInt64}, kInt64},
      {{kInt64, kFloat16}, kFloat32},
      {{kUint8}, kUint8},
      {{kFloat16}, kFloat16},
      {{kComplex128}, kComplex128},
  };
  Random random(1);
  for (int round = 0; round < 400; ++round) {
    const auto& [from, to] = random.Among(types);
    Dims dims = {random.Between(0, 9), random.Between(0, 20)};
    while (random.OneIn(3)) dims.push_back(random.Between(0, 3));
    Check({from, to, dims, random.Among({kUnknown, kBool, kFloat16, kInt64})}, random);
  }
}

TEST(SequencesStream, EveryWayOfTiling) {
  const std::vector<std::pair<const char*, Batch>> rows = {
      {"several bands", {{kInt32}, kInt64, {70, 500}, kInt64}},
      {"elements that are wider before they are converted", {{kInt64}, kFloat32, {40, 2000}, kBool}},
      {"more sequences than are listed at once", {{kInt32}, kInt64, {4500, 2}, kUint8}},
      {"long rows", {{kInt32, kInt64}, kInt64, {8, 1100}, kInt64}},
      {"rows longer than a window", {{kInt16, kFloat32}, kFloat32, {5, 40000}, kFloat32}},
      {"steps, and a fill, longer than a window", {{kFloat32, kFloat64}, kFloat64, {4, 2, 17000}, kBool}},
  };
  Random random(2);
  for (const auto& [name, batch] : rows) {
    SCOPED_TRACE(name);
    Check(batch, random);
  }
}

TEST(SequencesStream, ALateSequenceThatWouldBeNarrowedIsRefusedBeforeAnyResultIsOpened) {
  FakeHost host;
  std::vector<Sequence> list(3000, {static_cast<uint32_t>(kInt16), 0, 0, 0});
  list.back().type = static_cast<uint32_t>(kInt64);
  const Dims dims = {3000, 1};
  EXPECT_TRUE(Refused(DirectSequences(host, host.Add(Reinterpret<uint8_t>(list)), {kInt32, dims}),
                      Code::kInvalidArgument, "sequences[2999] is int64"));
  EXPECT_TRUE(host.results().empty());
}

}  // namespace
}  // namespace scanpad::test
