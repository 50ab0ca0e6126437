#include "rewrite/site.h"

#include <algorithm>

#include "graph/operands.h"
#include "kernels/convert.h"
#include "stream/pad_plan.h"

namespace scanpad::rewrite {
namespace {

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
    if (site.type != DType::kUnknown) site.fill = ElementOf(site.type, *value->elements<float>());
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
  if (call[kPads].type != DType::kInt64 || call[kPads].rank() != 1) site.operands[kPads].stored = false;
  if (!site.ranked && site.operands[kPads].constant && !site.operands[kAxes].given) {
    site.ranked = true;
    site.dims.assign(pads.size() / 2, kUnknownDim);
  }
  if (!site.settled()) return {};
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
  if (site.type != DType::kUnknown) site.fill = ElementOf(site.type, site.op == Feature::kCumProd ? 1 : 0);
  if (!call[kAxis].has_elements()) return {};
  const int64_t axis = call[kAxis].IndexAt(0);
  site.operands[kAxis].constant = Constant::OfInts({}, {&axis, 1});
  return site.ranked ? NormaliseAxis(axis, site.dims.size(), site.axis) : Status();
}

}  // namespace

bool Site::works_on(size_t index) const {
  return op == Feature::kPad ? amounts[index].before != 0 || amounts[index].after != 0 : index == axis;
}

std::optional<Feature> SiteOp(const NodeProto& proto) {
  for (const Feature op : {Feature::kPad, Feature::kCumSum, Feature::kCumProd}) {
    if (proto.domain.empty() && proto.op_type == NameOf(op)) return op;
  }
  return {};
}

Status ReadSite(const Graph& graph, const Node& node, Site& site) {
  if (site.opset > kNewestOpset)
    return Unsupported("it is of opset {}, and scanpad knows up to {}", site.opset, kNewestOpset);
  if (node.op == nullptr) return Unsupported("it is not a valid node of opset {}", site.opset);
  Operands operands;
  Call call =
      operands.Gather(graph, node, [&](ValueId id) -> const Tensor& { return graph.values[id].tensor; });
  call.loading = true;
  Tensor result;
  // A result that is too large for scanpad to hold may still be right for a back end.
  if (Status valid = call.Infer(result); valid.code() != Code::kOutOfMemory) SCANPAD_TRY(std::move(valid));
  site.type = result.type;
  site.ranked = call[kData].ranked;
  for (const int64_t dim : call[kData].dims) site.dims.push_back(IsKnown(dim) ? dim : kUnknownDim);
  for (size_t i = 0; i < call.op.inputs.size(); ++i) {
    site.operands[i].given = call.Find(i) != nullptr;
    site.operands[i].stored = i < call.inputs.size() && call.inputs[i] != nullptr;
  }
  return site.op == Feature::kPad ? ReadPad(call, site) : ReadScan(call, site);
}

std::string ElementOf(DType type, float number) {
  uint64_t bits = 0;
  Convert(DType::kFloat32, type, &number, &bits, 1);
  return {reinterpret_cast<const char*>(&bits), SizeOf(type)};
}

}  // namespace scanpad::rewrite
