// Operators that give the same elements another shape, and so copy nothing.
#include <algorithm>

#include "core/operands.h"
#include "ops/families.h"

namespace scanpad {
namespace {

enum Inputs : uint8_t { kData, kShapeOrAxes };

// For Constant, the "input" is whichever attribute it has.
Status InferIdentity(const Call& call, Tensor& result) {
  result.type = call[kData].type;
  CopyShape(call[kData], result);
  return {};
}

bool Always(const Call& /*call*/, const Tensor& /*result*/) { return true; }

bool KeepsDims(const Call& call, const Tensor& result) {
  const auto known = [](const Tensor* input) { return input == nullptr || input->has_elements(); };
  return call[kData].has_layout() && result.ranked && result.dims == call[kData].dims &&
         std::ranges::all_of(call.inputs.subspan(1), known);
}

// Computes the dim at `inferred`, which was -1 in `shape`, and checks that the element counts agree.
// `inferred` is null if `shape` has no -1.
Status ResolveReshape(const Tensor& data, const IntList& shape, int64_t* inferred, Tensor& result) {
  Dims before = data.dims;
  Dims after = result.dims;
  // A 0 in `shape` copies the input's dim. If that is symbolic, it cancels out of both counts.
  for (size_t i = 0; i < after.size() && i < before.size(); ++i) {
    if (shape[i] == 0 && !IsKnown(after[i])) before[i] = after[i] = 1;
  }
  if (inferred == nullptr && AllKnown(result.dims) && CountOf(result.dims) > kMaxTensorBytes) {
    return InvalidArgument("shape {} has more elements than any input can", shape.values());
  }
  if (!data.ranked || !AllKnown(before) || !AllKnown(after)) {
    if (inferred != nullptr) *inferred = kUnknownDim;
    return {};
  }
  const int64_t count = ProductOf(before);
  const int64_t others = ProductOf(after);
  if (inferred != nullptr && others == 0) {
    return InvalidArgument("dims {} cannot be reshaped to {}: beside a dim of 0, the -1 could be any length",
                           data.dims, shape.values());
  }
  const bool fits = inferred != nullptr ? count % others == 0 : count == others;
  // Counts that differ are still equal if a symbolic dim that was cancelled out above turns out to be 0.
  if (!fits && inferred == nullptr && !AllKnown(data.dims)) return {};
  if (!fits)
    return InvalidArgument("dims {} cannot be reshaped to {}: the counts of elements differ", data.dims,
                           shape.values());
  if (inferred != nullptr) *inferred = count / others;
  return {};
}

Status InferReshape(const Call& call, Tensor& result) {
  const Tensor& data = call[kData];
  const bool zero_is_zero = call.Int(0, 0) != 0;
  IntList shape;
  SCANPAD_TRY(shape.Read("shape", &call[kShapeOrAxes]));
  if (!shape.sized()) return {};
  result.SetDims(shape.values());
  int64_t* inferred = nullptr;
  for (size_t i = 0; i < shape.size(); ++i) {
    if (!shape.known(i)) continue;
    if (shape[i] < -1 || (shape[i] == -1 && inferred != nullptr)) {
      return InvalidArgument("shape is {}; it may have one -1, and nothing else below 0", shape.values());
    }
    if (shape[i] == -1) {
      inferred = &result.dims[i];
      *inferred = 1;
    } else if (shape[i] == 0 && !zero_is_zero) {
      if (data.ranked && i >= data.rank()) {
        return InvalidArgument("shape {} copies dim {} with a 0, but the input has dims {}", shape.values(),
                               i, data.dims);
      }
      result.dims[i] = data.ranked ? data.dims[i] : kUnknownDim;
    }
  }
  return ResolveReshape(data, shape, inferred, result);
}

Status InferFlatten(const Call& call, Tensor& result) {
  const Tensor& data = call[kData];
  result.SetRank(2);
  if (!data.ranked) return {};
  const auto rank = static_cast<int64_t>(data.rank());
  const int64_t axis = call.Int(0, 1);
  if (axis < -rank || axis > rank) return InvalidArgument("axis {} is outside [{}, {}]", axis, -rank, rank);
  const auto split = static_cast<size_t>(axis < 0 ? axis + rank : axis);
  result.dims[0] = ProductOf(DimsView(data.dims).first(split));
  result.dims[1] = ProductOf(DimsView(data.dims).subspan(split));
  return {};
}

Status InferSqueeze(const Call& call, Tensor& result) {
  const Tensor& data = call[kData];
  IntList axes;
  SCANPAD_TRY(axes.Read("axes", call.Find(kShapeOrAxes)));
  // Without axes, every dim of 1 is removed. An empty attribute counts as absent, since some writers cannot
  // tell the two apart. An empty input does not.
  const bool all_ones =
      call.Find(kShapeOrAxes) == nullptr || (call.attributes[0] != nullptr && axes.size() == 0);
  if (!data.ranked || !axes.all_known() || (all_ones && !AllKnown(data.dims))) return {};
  SCANPAD_TRY(axes.NormaliseAxes(data.rank()));
  result.ranked = true;
  for (size_t axis = 0; axis < data.rank(); ++axis) {
    const int64_t dim = data.dims[axis];
    if (all_ones ? dim != 1 : !axes.contains(axis)) {
      result.dims.push_back(dim);
    } else if (IsKnown(dim) && dim != 1) {
      return InvalidArgument("axis {} of dims {} cannot be squeezed: its length must be 1", axis, data.dims);
    }
  }
  return {};
}

Status InferUnsqueeze(const Call& call, Tensor& result) {
  const Tensor& data = call[kData];
  IntList axes;
  SCANPAD_TRY(axes.Read("axes", &call[kShapeOrAxes]));
  if (!data.ranked || !axes.sized()) return {};
  result.SetRank(data.rank() + axes.size());
  if (!axes.all_known()) return {};
  SCANPAD_TRY(axes.NormaliseAxes(result.rank()));
  for (size_t axis = 0, next = 0; axis < result.rank(); ++axis)
    result.dims[axis] = axes.contains(axis) ? 1 : data.dims[next++];
  return {};
}

using namespace types;  // NOLINT(google-build-using-namespace): the tables below name little else

constexpr auto kOneInput = std::to_array<InputSpec>({{"input"}});

constexpr auto kIdentityVersions = EveryTypeAt<1, 13, 14, 16, 19, 21, 23, 24, 25>();

// As in onnxruntime, a Constant is an initializer by another name, and may be of any type.
constexpr auto kConstantVersions = std::to_array<Version>({{1, kAll25},
                                                           {9, kAll25},
                                                           {11, kAll25},
                                                           {12, kAll25},
                                                           {13, kAll25},
                                                           {19, kAll25},
                                                           {21, kAll25},
                                                           {23, kAll25},
                                                           {24, kAll25},
                                                           {25, kAll25}});
constexpr auto kConstantInputs = std::to_array<InputSpec>({{"value", kT, 0, kOnwards}});
constexpr AttributeSpec ConstantForm(const char* name, AttributeType type, uint8_t since) {
  return {.name = name, .type = type, .since = since, .input = kData};
}
constexpr std::array kConstantAttributes = {
    ConstantForm("value", AttributeType::kTensor, 1),
    ConstantForm("sparse_value", AttributeType::kSparseTensor, 11),
    ConstantForm("value_float", AttributeType::kFloat, 12),
    ConstantForm("value_floats", AttributeType::kFloats, 12),
    ConstantForm("value_int", AttributeType::kInt, 12),
    ConstantForm("value_ints", AttributeType::kInts, 12),
    ConstantForm("value_string", AttributeType::kString, 12),
    ConstantForm("value_strings", AttributeType::kStrings, 12),
};

constexpr auto kReshapeVersions = EveryTypeAt<5, 13, 14, 19, 21, 23, 24, 25>();
constexpr auto kReshapeInputs =
    std::to_array<InputSpec>({{"data"}, {"shape", kInt64Only, InputSpec::kSetting}});
constexpr auto kReshapeAttributes =
    std::to_array<AttributeSpec>({{.name = "allowzero", .type = AttributeType::kInt, .since = 14}});

constexpr auto kFlattenVersions = std::to_array<Version>({{1, kIeee},
                                                          {9, kAll1},
                                                          {11, kAll1},
                                                          {13, kAll13},
                                                          {21, kAll21},
                                                          {23, kAll23},
                                                          {24, kAll24},
                                                          {25, kAll25}});
constexpr auto kFlattenAttributes = std::to_array<AttributeSpec>({{"axis", AttributeType::kInt}});

constexpr auto kSqueezeVersions = EveryTypeAt<1, 11, 13, 21, 23, 24, 25>();
constexpr auto kSqueezeInputs =
    std::to_array<InputSpec>({{"data"}, {"axes", kInt64Only, kOptionalSetting, 13}});
constexpr auto kUnsqueezeInputs =
    std::to_array<InputSpec>({{"data"}, {"axes", kInt64Only, InputSpec::kSetting, 13}});
constexpr auto kAxesAttribute = std::to_array<AttributeSpec>(
    {{.name = "axes", .type = AttributeType::kInts, .until = 12, .input = kShapeOrAxes}});

constexpr Op View(const char* name, std::span<const Version> versions, std::span<const InputSpec> inputs,
                  std::span<const AttributeSpec> attributes, decltype(Op::infer) infer,
                  decltype(Op::does_nothing) does_nothing) {
  return {name, versions, inputs, attributes, infer, nullptr, nullptr, does_nothing, Op::kMovesElements};
}

constexpr std::array kOps = {
    View("Constant", kConstantVersions, kConstantInputs, kConstantAttributes, InferIdentity, nullptr),
    View("Identity", kIdentityVersions, kOneInput, {}, InferIdentity, Always),
    View("Reshape", kReshapeVersions, kReshapeInputs, kReshapeAttributes, InferReshape, KeepsDims),
    View("Flatten", kFlattenVersions, kOneInput, kFlattenAttributes, InferFlatten, KeepsDims),
    View("Squeeze", kSqueezeVersions, kSqueezeInputs, kAxesAttribute, InferSqueeze, KeepsDims),
    View("Unsqueeze", kSqueezeVersions, kUnsqueezeInputs, kAxesAttribute, InferUnsqueeze, KeepsDims),
};

}  // namespace

std::span<const Op> ViewOps() { return kOps; }

}  // namespace scanpad
