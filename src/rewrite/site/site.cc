#include "rewrite/site/site.h"

#include <algorithm>

#include "graph/ir/operands.h"
#include "kernels/convert.h"
#include "pad/plan.h"
#include "rewrite/site/pool_fusion.h"

namespace scanpad::rewrite {
namespace {

constexpr size_t kSliceSteps = 4;

// PyTorch exports the pads of a Pad as a small int64 matrix, which it flips.
bool MayHoldPads(const Tensor& tensor) {
  return tensor.type == DType::kInt64 && tensor.has_layout() && CountOf(tensor.dims) <= 2 * kMaxRank &&
         tensor.rank() == 2 && tensor.dims[1] == 2;
}

void ReadData(const Tensor& data, Site& site) {
  site.type = data.type;
  site.ranked = data.ranked;
  for (const int64_t dim : data.dims) site.dims.push_back(IsKnown(dim) ? dim : kUnknownDim);
}

int64_t WidestPad(const Site& site) {
  return site.pads.empty() ? kUnknownDim : std::max<int64_t>(std::ranges::max(site.pads), 0);
}

// Whether the Pad adds a border outside the last two axes, or one that is wider than the cropped length of
// its axis minus `margin`.
bool ExceedsLastTwoAxes(const Site& site, int64_t margin) {
  for (size_t axis = 0; axis < site.amounts.size(); ++axis) {
    const int64_t widest = std::max(site.amounts[axis].before, site.amounts[axis].after);
    if (widest <= 0) continue;
    if (axis + 2 < site.dims.size()) return true;
    if (IsKnown(site.dims[axis]) && widest > site.amounts[axis].Kept(site.dims[axis]) - margin) return true;
  }
  return false;
}

// Whether the Pad lists amounts, even zeros, for an axis of unknown length.
bool ListsOpenAxis(const Site& site) {
  if (!site.operands[kAxes].given) return !AllKnown(site.dims);
  return std::ranges::any_of(site.axes, [&](int64_t axis) {
    return !IsKnown(site.dims[static_cast<size_t>(axis < 0 ? axis + std::ssize(site.dims) : axis)]);
  });
}

const Tensor* AttributeOf(const Call& call, std::string_view name) {
  for (size_t i = 0; i < call.attributes.size(); ++i) {
    if (name == call.op.attributes[i].name) return call.attributes[i];
  }
  return nullptr;
}

bool IsSet(const Call& call, std::string_view flag) {
  const Tensor* const attribute = AttributeOf(call, flag);
  return attribute != nullptr && attribute->IndexAt(0) == 1;
}

// The bytes of the first element, or its text.
std::string FirstElement(const Call& call, const Tensor& tensor) {
  if (tensor.type == DType::kString) return call.strings[*tensor.elements<uint32_t>()];
  return {tensor.elements<char>(), SizeOf(tensor.type)};
}

Status ReadList(const Call& call, Input input, IntList& list, Site& site) {
  const Tensor* const tensor = call.Find(input);
  SCANPAD_TRY(list.ReadFlat(call.op.input(input).name, tensor));
  if (tensor == nullptr || !tensor->has_elements()) return {};
  site.operands[input].constant = Constant::OfInts(Dims{static_cast<int64_t>(list.size())}, list.values());
  return {};
}

Status ReadFill(const Call& call, Site& site) {
  const Tensor* const value = call.Find(kValue);
  if (value == nullptr) {
    if (site.type != DType::kUnknown)
      site.fill.emplace(site.type == DType::kString ? 0 : SizeOf(site.type), '\0');
    return {};
  }
  if (!value->has_elements()) return {};
  if (value != AttributeOf(call, "value")) {
    site.fill = FirstElement(call, *value);
  } else {
    site.value_attribute = FirstElement(call, *value);
    if (Has(types::kComputable, site.type)) site.fill = ElementOf(site.type, *value->elements<float>());
  }
  if (site.fill) site.operands[kValue].constant = Constant::Filled(site.type, {}, *site.fill);
  return {};
}

Status ReadPad(const Call& call, Site& site) {
  if (const Tensor* const mode = AttributeOf(call, "mode")) {
    for (const PadMode each : {PadMode::kReflect, PadMode::kEdge, PadMode::kWrap}) {
      if (FirstElement(call, *mode) == NameOf(each)) site.mode = each;
    }
  }
  IntList pads;
  IntList axes;
  SCANPAD_TRY(ReadList(call, kPads, pads, site));
  SCANPAD_TRY(ReadList(call, kAxes, axes, site));
  SCANPAD_TRY(ReadFill(call, site));
  if (site.operands[kPads].constant) site.pads.assign(pads.values().begin(), pads.values().end());
  if (site.operands[kAxes].constant) site.axes.assign(axes.values().begin(), axes.values().end());
  if (call[kPads].type != DType::kInt64 || call[kPads].rank() != 1) site.operands[kPads].stored = false;
  // ONNX allows int32, but its shape inference fails on that as soon as it knows the data's rank.
  if (site.operands[kAxes].constant && call[kAxes].type != DType::kInt64) site.operands[kAxes].stored = false;
  if (!site.ranked && site.operands[kPads].constant && !site.operands[kAxes].given) {
    site.ranked = true;
    site.dims.assign(pads.size() / 2, kUnknownDim);
  }
  if (!site.is_static()) return {};
  if (!site.operands[kAxes].given) axes.SetToFirst(site.dims.size());
  SCANPAD_TRY(axes.NormaliseAxes(site.dims.size()));
  PadPlan plan;
  SCANPAD_TRY(plan.Make(site.mode, site.dims, pads, axes));
  site.amounts.assign(plan.amounts().begin(), plan.amounts().end());
  return {};
}

Status ReadScan(const Call& call, Site& site) {
  site.exclusive = IsSet(call, "exclusive");
  site.reverse = IsSet(call, "reverse");
  if (Has(types::kComputable, site.type))
    site.fill = ElementOf(site.type, site.op == Feature::kCumProd ? 1 : 0);
  if (!call[kAxis].has_elements()) return {};
  const int64_t axis = call[kAxis].IndexAt(0);
  site.has_negative_axis = axis < 0;
  site.operands[kAxis].constant = Constant::OfInts({}, {&axis, 1});
  return site.ranked ? NormaliseAxis(axis, site.dims.size(), site.axis) : Status();
}

}  // namespace

bool Site::works_on(size_t index) const {
  return op == Feature::kPad ? amounts[index].before != 0 || amounts[index].after != 0 : index == axis;
}

bool Site::Has(Feature feature) const {
  using enum Feature;
  constexpr size_t kImageRank = 4;
  const bool is_pad = op == kPad;
  const bool crops = std::ranges::any_of(pads, [](int64_t pad) { return pad < 0; });
  const auto is_derived = [](const Operand& operand) { return operand.given && !operand.is_literal; };
  const auto others = std::span(operands).subspan(kPads);
  switch (feature) {
    case kReflect: return mode == PadMode::kReflect;
    case kEdge: return mode == PadMode::kEdge;
    case kWrap: return mode == PadMode::kWrap;
    case kCrop: return crops;
    case kAxesInput: return operands[kAxes].given;
    case kExclusive: return exclusive;
    case kReverse: return reverse;
    case kStoredCrop: return crops && operands[kPads].is_literal;
    case kCroppedReflect: return crops && mode == PadMode::kReflect;
    case kNonImageBorder:
      return (Has(kReflect) || Has(kEdge)) && ranked &&
             (dims.size() != kImageRank || ExceedsLastTwoAxes(*this, 0));
    case kReflectBeyondLastTwoAxes: return Has(kReflect) && ExceedsLastTwoAxes(*this, 1);
    case kReflectOfOpenDims: return Has(kReflect) && is_static() && ListsOpenAxis(*this);
    case kPadAttributes: return is_pad && opset < kPadInputsOpset;
    case kImplicitValue:
      return is_pad && mode == PadMode::kConstant && opset >= kPadInputsOpset && !operands[kValue].given &&
             fill;
    case kIntegerValue:
      return operands[kValue].constant && value_attribute.empty() &&
             scanpad::Has(types::kInts | SetOf(DType::kBool), type);
    case kUint8Pad: return is_pad && type == DType::kUint8 && fill;
    case kSharedOperand: return shares_operand;
    case kPadBeforePool: return pool_fusion_may_harm;
    case kAxesBesideTranspose: return may_meet_transpose && ranked && operands[kAxes].constant;
    case kNegativeAxes: return std::ranges::any_of(axes, [](int64_t each) { return each < 0; });
    case kNegativeAxisOfVector: return has_negative_axis && dims.size() == 1;
    case kComputedOperand: return std::ranges::any_of(others, is_derived);
    case kComputedAxis: return is_derived(operands[is_pad ? kAxes : kAxis]);
    case kUnknownOperand:
      return operands[kPads].is_computed() || operands[kAxes].is_computed() ||
             (operands[kValue].is_computed() && value_attribute.empty());
    case kNonFloatPad:
      return is_pad && type != DType::kUnknown && type != DType::kFloat32 && type != DType::kFloat16;
    default: return feature == op;
  }
}

const char* Site::OperandName(size_t input) const {
  constexpr std::array kNames = {"data", "pads", "constant_value", "axes"};
  return op == Feature::kPad ? kNames[input] : "axis";
}

std::vector<ValueId> Site::UnknownOperands(const Node& node) const {
  std::vector<ValueId> ids;
  for (size_t i = kPads; i < std::min<size_t>(node.inputs.size(), kInputCount); ++i) {
    if (operands[i].is_computed() && node.inputs[i] != kNoValue) ids.push_back(node.inputs[i]);
  }
  return ids;
}

std::optional<Feature> SiteOp(const NodeProto& proto) {
  for (const Feature op : {Feature::kPad, Feature::kCumSum, Feature::kCumProd}) {
    if (proto.domain.empty() && proto.op_type == NameOf(op)) return op;
  }
  return {};
}

Status ReadSite(const Dataflow& dataflow, const Node& node, Site& site) {
  const Graph& graph = dataflow.graph();
  site.op = SiteOp(*node.proto).value_or(Feature::kPad);
  site.opset = graph.frames[node.frame].opset;
  if (site.opset > kMaxOpset)
    return Unsupported("it is of opset {}, and scanpad knows up to {}", site.opset, kMaxOpset);
  if (node.op == nullptr) return Unsupported("it is not a valid node of opset {}", site.opset);
  Operands operands;
  Call call =
      operands.Gather(graph, node, [&](ValueId id) -> const Tensor& { return graph.values[id].tensor; });
  call.loading = true;
  Tensor result;
  // A result that is too large for scanpad to hold may still be right for a back end.
  if (Status valid = call.Infer(result); valid.code() != Code::kOutOfMemory) SCANPAD_TRY(std::move(valid));
  ReadData(call[kData], site);
  site.type = result.type;
  for (size_t i = 0; i < call.op.inputs.size(); ++i) {
    site.operands[i].given = call.Find(i) != nullptr;
    site.operands[i].stored = i < call.inputs.size() && call.inputs[i] != nullptr;
    site.operands[i].is_literal = !site.operands[i].stored || dataflow.IsLiteral(node.inputs[i]);
  }
  if (site.is_scan()) return ReadScan(call, site);
  SCANPAD_TRY(ReadPad(call, site));
  for (size_t i = kPads; i < node.inputs.size(); ++i) {
    if (node.inputs[i] == kNoValue || !site.operands[i].is_literal || !site.operands[i].constant) continue;
    site.shares_operand = site.shares_operand || dataflow.HasOtherReaderThanPad(node.inputs[i]);
  }
  site.may_meet_transpose = dataflow.has_transpose();
  // onnxruntime compares the attribute `value` with 0 as a number, so -0 counts too. It compares the input
  // `constant_value` as bytes.
  const bool may_fill_with_zero =
      !site.fill || site.fills_with_zero() || site.value_attribute == ElementOf(DType::kFloat32, -0.0F);
  if (site.mode == PadMode::kConstant && may_fill_with_zero)
    site.pool_fusion_may_harm = PoolFusionMayHarm(dataflow, node, WidestPad(site));
  return {};
}

bool IsBackwardSlice(const Graph& graph, const Node& node) {
  if (!IsOp(&node, "Slice") || node.op == nullptr || node.inputs.size() <= kSliceSteps) return false;
  const Value& data = graph.values[node.inputs[kData]];
  const Tensor& steps = graph.values[node.inputs[kSliceSteps]].tensor;
  if (data.is_constant() || MayHoldPads(data.tensor)) return false;
  if (!steps.has_elements() || !scanpad::Has(types::kIndices, steps.type)) return false;
  for (size_t i = 0; i < steps.count(); ++i) {
    if (steps.IndexAt(i) < 0) return true;
  }
  return false;
}

Status ReadFlip(const Graph& graph, const Node& node, Site& site) {
  site.op = Feature::kBackwardSlice;
  site.opset = graph.frames[node.frame].opset;
  ReadData(graph.values[node.inputs[kData]].tensor, site);
  // The one element of each of starts, ends, axes and steps. Without axes, the axis is 0.
  std::array<int64_t, kSliceSteps> operands{};
  for (size_t i = 0; i < operands.size(); ++i) {
    if (node.inputs[i + 1] == kNoValue) continue;
    const Tensor& operand = graph.values[node.inputs[i + 1]].tensor;
    if (!site.ranked || !operand.has_elements() || operand.count() != 1 ||
        !scanpad::Has(types::kIndices, operand.type))
      return Unsupported("it is not known to flip one whole axis");
    operands[i] = operand.IndexAt(0);
  }
  const auto [start, end, axis, step] = operands;
  SCANPAD_TRY(NormaliseAxis(axis, site.dims.size(), site.axis));
  const int64_t length = IsKnown(site.dims[site.axis]) ? site.dims[site.axis] : INT32_MAX - 1;
  const bool is_flip = step == -1 && (start == -1 || start >= length - 1) && end < -length;
  return is_flip ? Status() : Unsupported("it does not flip one whole axis");
}

std::string ElementOf(DType type, float number) {
  uint64_t bits = 0;
  Convert(DType::kFloat32, type, &number, &bits, 1);
  return {reinterpret_cast<const char*>(&bits), SizeOf(type)};
}

}  // namespace scanpad::rewrite
