// CumSum and CumProd.
#include "core/operands.h"
#include "ops/families.h"
#include "scan/kernels/product.h"
#include "scan/stream.h"

namespace scanpad {
namespace {

enum Inputs : uint8_t { kData, kAxis };
enum Attributes : uint8_t { kExclusive, kReverse };

Status InferScan(const Call& call, Tensor& result) {
  const Tensor& data = call[kData];
  const Tensor& axis = call[kAxis];
  SCANPAD_TRY(call.CheckFlag(kExclusive));
  SCANPAD_TRY(call.CheckFlag(kReverse));
  SCANPAD_TRY(CheckOneElement("axis", &axis));
  if (axis.rank() > 1)
    return InvalidArgument("axis has dims {}, and must be a scalar or of dims [1]", axis.dims);
  CopyShape(data, result);
  size_t normalised = 0;
  return data.ranked ? NormaliseAxis(axis.has_elements() ? axis.IndexAt(0) : 0, data.rank(), normalised)
                     : Status();
}

template <const ScanOperation& (*kOperation)()>
void RunScan(const Call& call, Host& host, ByteRef from, DimsView dims, const Destination& to) {
  const int64_t given = call[kAxis].IndexAt(0);
  const int64_t axis = given < 0 ? given + static_cast<int64_t>(dims.size()) : given;
  const ScanConfig config{.operation = &kOperation(),
                          .exclusive = call.Int(kExclusive, 0) == 1,
                          .reverse = call.Int(kReverse, 0) == 1,
                          .sequential = call.sequential,
                          .type = call[kData].type,
                          .axes = {&axis, 1}};
  StreamScan(host, config, {config.type, dims, from}, dims, to.place);
}

constexpr TypeSet kTypes = types::kWideInts | types::kFloats;
constexpr auto kSumVersions = std::to_array<Version>({{11, kTypes & ~types::kHalves}, {14, kTypes}});
constexpr auto kProductVersions = std::to_array<Version>({{26, kTypes}});
constexpr auto kInputs = std::to_array<InputSpec>({{"x"}, {"axis", types::kIndices, InputSpec::kSetting}});
constexpr auto kAttributes =
    std::to_array<AttributeSpec>({{"exclusive", AttributeType::kInt}, {"reverse", AttributeType::kInt}});

constexpr auto kOps = std::to_array<Op>({
    {"CumSum", kSumVersions, kInputs, kAttributes, InferScan, nullptr, RunScan<SumOperation>, nullptr,
     Op::kInPlace},
    {"CumProd", kProductVersions, kInputs, kAttributes, InferScan, nullptr, RunScan<ProductOperation>,
     nullptr, Op::kInPlace},
});

}  // namespace

std::span<const Op> ScanOps() { return kOps; }

}  // namespace scanpad
