// Slice, Transpose and Expand: each is a strided view of its input.
#include <algorithm>

#include "core/operands.h"
#include "ops/expr_builder.h"
#include "ops/families.h"

namespace scanpad {
namespace {

enum SliceInputs : uint8_t { kData, kStarts, kEnds, kAxes, kSteps };

struct SliceSettings {
  IntList starts;
  IntList ends;
  IntList axes;
  IntList steps;

  [[nodiscard]] int64_t step(size_t i) const { return steps.size() > 0 ? steps[i] : 1; }
  [[nodiscard]] bool known(size_t i) const {
    return starts.known(i) && ends.known(i) && steps.sized() && (steps.size() == 0 || steps.known(i));
  }
};

struct Span {
  int64_t start;
  int64_t count;
};

Span SliceOf(int64_t length, int64_t start, int64_t end, int64_t step) {
  if (length == 0) return {0, 0};
  const auto clamp_index = [length](int64_t index, int64_t lowest, int64_t highest) {
    return std::clamp(index < 0 ? index + length : index, lowest, highest);
  };
  start = clamp_index(start, 0, step > 0 ? length : length - 1);
  end = step > 0 ? clamp_index(end, 0, length) : clamp_index(end, -1, length - 1);
  const int64_t distance = end - start;
  if (step > 0 ? distance <= 0 : distance >= 0) return {0, 0};
  return {start, (distance - (step > 0 ? 1 : -1)) / step + 1};
}

// The length of a slice of a symbolic dim, supposing that the dim is long enough for it.
int64_t SymbolicSliceOf(int64_t dim, int64_t start, int64_t end, int64_t step) {
  if (step == -1 && start == -1 && end <= -INT32_MAX) return dim;
  if (step != 1 || start < 0 || start > INT32_MAX) return kUnknownDim;
  if (end >= INT32_MAX) return ShiftSymbolic(dim, -start);
  return end < 0 && end > INT32_MIN ? ShiftSymbolic(dim, end - start) : kUnknownDim;
}

Status ReadSlice(const Call& call, SliceSettings& slice) {
  SCANPAD_TRY(slice.starts.Read("starts", call.Find(kStarts)));
  SCANPAD_TRY(slice.ends.Read("ends", call.Find(kEnds)));
  SCANPAD_TRY(slice.axes.Read("axes", call.Find(kAxes)));
  SCANPAD_TRY(slice.steps.Read("steps", call.Find(kSteps)));
  if (!slice.starts.sized()) return {};
  if (call.Find(kAxes) == nullptr) slice.axes.SetToFirst(slice.starts.size());
  size_t input = kEnds;
  for (const IntList* list : {&slice.ends, &slice.axes, &slice.steps}) {
    if (call.Find(input) != nullptr && list->sized() && list->size() != slice.starts.size()) {
      return InvalidArgument("{} has {} values, but starts has {}", call.op.inputs[input].name, list->size(),
                             slice.starts.size());
    }
    ++input;
  }
  for (const int64_t step : slice.steps.values()) {
    if (step == 0) return InvalidArgument("steps is {}, and cannot hold a 0", slice.steps.values());
  }
  return call[kData].ranked && slice.axes.all_known() ? slice.axes.NormaliseAxes(call[kData].rank())
                                                      : Status();
}

Status InferSlice(const Call& call, Tensor& result) {
  const Tensor& data = call[kData];
  SliceSettings slice;
  SCANPAD_TRY(ReadSlice(call, slice));
  if (!data.ranked) return {};
  result.SetRank(data.rank());
  if (!slice.starts.sized() || !slice.ends.sized() || !slice.axes.all_known()) return {};
  result.SetDims(data.dims);
  for (size_t i = 0; i < slice.axes.size(); ++i) {
    int64_t& dim = result.dims[static_cast<size_t>(slice.axes[i])];
    if (!slice.known(i)) {
      dim = kUnknownDim;
    } else if (IsKnown(dim)) {
      dim = SliceOf(dim, slice.starts[i], slice.ends[i], slice.step(i)).count;
    } else {
      dim = SymbolicSliceOf(dim, slice.starts[i], slice.ends[i], slice.step(i));
    }
  }
  return {};
}

void StrideSlice(const Call& call, const Tensor& data, const Tensor& /*result*/, StridedView& view) {
  SliceSettings slice;
  static_cast<void>(ReadSlice(call, slice));  // InferSlice has accepted them
  for (size_t i = 0; i < slice.axes.size(); ++i) {
    const auto axis = static_cast<size_t>(slice.axes[i]);
    const Span span = SliceOf(data.dims[axis], slice.starts[i], slice.ends[i], slice.step(i));
    view.first = view.first + static_cast<size_t>(span.start) * view.steps[axis];
    view.steps[axis] = Step(static_cast<size_t>(slice.step(i)) * view.steps[axis]);
  }
}

ExprPtr BuildSlice(ExprBuilder& builder) { return builder.View(kData, StrideSlice); }

Status ReadPermutation(const Call& call, IntList& order) {
  const size_t rank = call[kData].rank();
  if (call.attributes[0] == nullptr) {
    Dims reversed(rank);
    for (size_t i = 0; i < rank; ++i) reversed[i] = static_cast<int64_t>(rank - 1 - i);
    order = IntList(reversed);
    return {};
  }
  SCANPAD_TRY(order.Read("perm", call.attributes[0]));
  if (order.size() != rank || !AllKnown(order.values())) {
    return InvalidArgument("perm is {}, and must list each axis of dims {}, counting from 0", order.values(),
                           call[kData].dims);
  }
  return order.NormaliseAxes(rank);
}

Status InferTranspose(const Call& call, Tensor& result) {
  if (!call[kData].ranked) return {};
  IntList order;
  SCANPAD_TRY(ReadPermutation(call, order));
  result.ranked = true;
  for (const int64_t axis : order.values())
    result.dims.push_back(call[kData].dims[static_cast<size_t>(axis)]);
  return {};
}

void StrideTranspose(const Call& call, const Tensor& /*data*/, const Tensor& /*result*/, StridedView& view) {
  IntList order;
  static_cast<void>(ReadPermutation(call, order));  // InferTranspose has accepted it
  const auto steps = view.steps;
  for (size_t i = 0; i < order.size(); ++i) view.steps[i] = steps[static_cast<size_t>(order[i])];
}

ExprPtr BuildTranspose(ExprBuilder& builder) { return builder.View(kData, StrideTranspose); }

Status InferExpand(const Call& call, Tensor& result) {
  IntList shape;
  SCANPAD_TRY(shape.Read("shape", &call[1]));
  for (size_t i = 0; i < shape.size(); ++i) {
    if (shape.known(i) && shape[i] < 0)
      return InvalidArgument("shape is {}, and cannot be negative", shape.values());
  }
  if (!call[kData].ranked || !shape.sized()) return {};
  CopyShape(call[kData], result);
  return Broadcast(shape.values(), result);
}

ExprPtr BuildExpand(ExprBuilder& builder) { return builder.Input(kData, builder.result.type); }

using namespace types;  // NOLINT(google-build-using-namespace): the tables below name little else

constexpr auto kSliceVersions = EveryTypeAt<1, 10, 11, 13>();
constexpr auto kSliceInputs = std::to_array<InputSpec>({{"data"},
                                                        {"starts", kIndices, InputSpec::kSetting, 10},
                                                        {"ends", kIndices, InputSpec::kSetting, 10},
                                                        {"axes", kIndices, kOptionalSetting, 10},
                                                        {"steps", kIndices, kOptionalSetting, 10}});
constexpr auto kSliceAttributes = std::to_array<AttributeSpec>(
    {{.name = "starts", .type = AttributeType::kInts, .until = 9, .input = kStarts},
     {.name = "ends", .type = AttributeType::kInts, .until = 9, .input = kEnds},
     {.name = "axes", .type = AttributeType::kInts, .until = 9, .input = kAxes}});

constexpr auto kTransposeVersions = EveryTypeAt<1, 13, 21, 23, 24, 25>();
constexpr auto kTransposeInputs = std::to_array<InputSpec>({{"data"}});
constexpr auto kTransposeAttributes = std::to_array<AttributeSpec>({{"perm", AttributeType::kInts}});

constexpr auto kExpandVersions = EveryTypeAt<8, 13>();
constexpr auto kExpandInputs =
    std::to_array<InputSpec>({{"input"}, {"shape", kInt64Only, InputSpec::kSetting}});

constexpr Op MakeOp(const char* name, std::span<const Version> versions, std::span<const InputSpec> inputs,
                    std::span<const AttributeSpec> attributes, decltype(Op::infer) infer,
                    decltype(Op::build_expr) build_expr) {
  return {name,    versions,           inputs, attributes, infer, nullptr, nullptr,
          nullptr, Op::kMovesElements, 0,      build_expr};
}

constexpr std::array kOps = {
    MakeOp("Slice", kSliceVersions, kSliceInputs, kSliceAttributes, InferSlice, BuildSlice),
    MakeOp("Transpose", kTransposeVersions, kTransposeInputs, kTransposeAttributes, InferTranspose,
           BuildTranspose),
    MakeOp("Expand", kExpandVersions, kExpandInputs, {}, InferExpand, BuildExpand),
};

}  // namespace

std::span<const Op> StridedOps() { return kOps; }

}  // namespace scanpad
