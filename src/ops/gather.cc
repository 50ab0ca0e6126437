// Concat and Gather: each assembles runs along one axis.
#include "core/operands.h"
#include "kernels/copy.h"
#include "ops/expr_builder.h"
#include "ops/families.h"

namespace scanpad {
namespace {

// A non-empty tensor seen as `outer` slabs, each of which is dims[axis] runs of `run_bytes`.
struct Runs {
  Runs(const Tensor& tensor, size_t axis)
      : outer(static_cast<size_t>(CountOf(DimsView(tensor.dims).first(axis)))),
        slab_bytes(tensor.bytes() / outer),
        run_bytes(slab_bytes / static_cast<size_t>(tensor.dims[axis])) {}

  size_t outer;
  size_t slab_bytes;
  size_t run_bytes;
};

Status AxisOf(const Call& call, const Tensor& tensor, size_t& axis) {
  return NormaliseAxis(call.Int(0, 0), tensor.rank(), axis);
}

int64_t SumOfDims(int64_t left, int64_t right) {
  if (IsKnown(left) && IsKnown(right)) return std::min(left + right, kMaxDim + 1);
  if (IsKnown(left) || IsKnown(right)) return ShiftSymbolic(std::min(left, right), std::max(left, right));
  return kUnknownDim;
}

Status InferConcat(const Call& call, Tensor& result) {
  const Tensor* first = nullptr;
  size_t axis = 0;
  int64_t length = 0;
  for (const Tensor* input : call.inputs) {
    if (!input->ranked) {
      length = kUnknownDim;
      continue;
    }
    if (first == nullptr) {
      first = input;
      SCANPAD_TRY(AxisOf(call, *first, axis));
      CopyShape(*first, result);
    }
    bool fits = input->rank() == result.rank();
    for (size_t i = 0; fits && i < result.rank(); ++i) {
      if (i == axis || !IsKnown(input->dims[i])) continue;
      fits = !IsKnown(result.dims[i]) || result.dims[i] == input->dims[i];
      result.dims[i] = input->dims[i];
    }
    if (!fits)
      return InvalidArgument("dims {} and {} must match on every axis but {}", first->dims, input->dims,
                             axis);
    length = SumOfDims(length, input->dims[axis]);
  }
  if (first != nullptr) result.dims[axis] = length;
  return {};
}

Status RunConcat(const Call& call, Tensor& result) {
  size_t axis = 0;
  SCANPAD_TRY(AxisOf(call, result, axis));
  const Runs runs(result, axis);
  uint8_t* to = result.data();
  for (const Tensor* input : call.inputs) {
    const size_t bytes = input->bytes() / runs.outer;
    CopyStrided(to, input->data(), bytes, {runs.outer, Step(runs.slab_bytes), Step(bytes)});
    to += bytes;
  }
  return {};
}

ExprPtr BuildConcat(ExprBuilder& builder) {
  size_t axis = 0;
  static_cast<void>(AxisOf(builder.call, builder.result, axis));  // InferConcat has accepted it
  return builder.Concat(Runs(builder.result, axis).outer);
}

Status InferGather(const Call& call, Tensor& result) {
  const Tensor& data = call[0];
  const Tensor& indices = call[1];
  if (!data.ranked) return {};
  size_t axis = 0;
  SCANPAD_TRY(AxisOf(call, data, axis));
  const int64_t length = data.dims[axis];
  const size_t count = call.ChecksElements(indices) && IsKnown(length) ? indices.count() : 0;
  for (size_t i = 0; i < count; ++i) {
    const int64_t index = indices.IndexAt(i);
    if (index < -length || index >= length) {
      return InvalidArgument("index {} is out of range: axis {} of dims {} has {} elements", index, axis,
                             data.dims, length);
    }
  }
  if (!indices.ranked) return {};
  result.SetDims(DimsView(data.dims).first(axis));
  for (const int64_t dim : indices.dims) result.dims.push_back(dim);
  for (const int64_t dim : DimsView(data.dims).subspan(axis + 1)) result.dims.push_back(dim);
  return {};
}

Status RunGather(const Call& call, Tensor& result) {
  const Tensor& data = call[0];
  const Tensor& indices = call[1];
  size_t axis = 0;
  SCANPAD_TRY(AxisOf(call, data, axis));
  const size_t count = indices.count();
  Buffer scratch;
  SCANPAD_TRY(Buffer::Allocate(uint64_t{count} * sizeof(uint32_t), scratch));
  auto* const positions = reinterpret_cast<uint32_t*>(scratch.data());
  for (size_t i = 0; i < count; ++i) {
    const int64_t index = indices.IndexAt(i);
    positions[i] = static_cast<uint32_t>(index < 0 ? index + data.dims[axis] : index);
  }
  const Runs runs(data, axis);
  GatherRuns(result.data(), data.data(), runs.run_bytes, positions, count,
             {runs.outer, Step(count * runs.run_bytes), Step(runs.slab_bytes)});
  return {};
}

constexpr auto kConcatVersions = EveryTypeAt<4, 11, 13>();
constexpr auto kConcatInputs = std::to_array<InputSpec>({{"input", kT, InputSpec::kVariadic}});
constexpr auto kConcatAttributes =
    std::to_array<AttributeSpec>({{.name = "axis", .type = AttributeType::kInt, .required = true}});

constexpr auto kGatherVersions = EveryTypeAt<1, 11, 13>();
constexpr auto kGatherInputs = std::to_array<InputSpec>({{"data"}, {"indices", types::kIndices}});
constexpr auto kGatherAttributes = std::to_array<AttributeSpec>({{"axis", AttributeType::kInt}});

constexpr auto kOps = std::to_array<Op>({
    {"Concat", kConcatVersions, kConcatInputs, kConcatAttributes, InferConcat, RunConcat, nullptr, nullptr,
     Op::kMovesElements, 0, BuildConcat},
    {"Gather", kGatherVersions, kGatherInputs, kGatherAttributes, InferGather, RunGather, nullptr, nullptr,
     Op::kMovesElements},
});

}  // namespace

std::span<const Op> GatherOps() { return kOps; }

}  // namespace scanpad
