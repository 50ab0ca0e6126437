#include "rewrite/causes.h"

#include <algorithm>

#include "graph/analysis/shapes/rules.h"
#include "rewrite/site/dataflow.h"

namespace scanpad::rewrite {
namespace {

constexpr size_t kMaxOpenTensors = 16;

bool HasKnownDims(const Tensor& tensor) { return tensor.ranked && AllKnown(tensor.dims); }

bool IsUnknownOperator(const Node& node) {
  return node.op == nullptr && node.branches.empty() &&
         !(node.proto->domain.empty() && HasRule(node.proto->op_type));
}

// Whether the dims of the node's results can depend on the elements of that input, as on Reshape's shape.
bool ShapesResult(const Node& node, size_t index, const Tensor& input) {
  if (node.op != nullptr)
    return node.op->InfersFrom(index, input.type) && !node.op->input(index).is(InputSpec::kDivisor);
  return index > 0 && input.rank() <= 1 && (input.type == DType::kInt64 || IsOp(&node, "Resize"));
}

}  // namespace

void Causes::Cause::Merge(const Cause& other) {
  for (const ValueId id : other.open_tensors) {
    const auto place = std::ranges::lower_bound(open_tensors, id);
    if ((place == open_tensors.end() || *place != id) && open_tensors.size() < kMaxOpenTensors)
      open_tensors.insert(place, id);
  }
  if (other.blocker != kNoValue && (blocker == kNoValue || (other.is_sure && !is_sure))) {
    blocker = other.blocker;
    is_sure = other.is_sure;
  }
}

void Causes::Trace() {
  if (!of_dims_.empty()) return;
  of_dims_.resize(graph_.values.size());
  of_elements_.resize(graph_.values.size());
  for (ValueId id = 0; id < graph_.values.size(); ++id) {
    const Value& value = graph_.values[id];
    if (value.origin != Value::Origin::kComputed && !value.is_constant()) of_elements_[id] = {{}, id, true};
  }
  for (const GraphInput& input : graph_.inputs) {
    if (!HasKnownDims(graph_.values[input.value].tensor)) of_dims_[input.value].open_tensors = {input.value};
  }
  Trace(graph_.main);
}

void Causes::Trace(const Block& block) {
  for (const Node& node : block.nodes) {
    for (const Block& body : node.branches) {
      for (const ValueId id : body.inputs) {
        if (HasKnownDims(graph_.values[id].tensor)) continue;
        for (const ValueId outer : node.inputs) {
          if (outer != kNoValue) of_dims_[id].Merge(of_dims_[outer]);
        }
        if (of_dims_[id].empty()) of_dims_[id].blocker = id;
      }
      Trace(body);
    }
    for (const ValueId id : node.results) {
      if (!HasKnownDims(graph_.values[id].tensor)) of_dims_[id] = OfResultDims(node, id);
      if (!graph_.values[id].is_constant()) of_elements_[id] = OfResultElements(node, id);
    }
  }
}

Causes::Cause Causes::OfResultDims(const Node& node, ValueId result) const {
  Cause cause;
  for (size_t i = 0; i < node.inputs.size(); ++i) {
    const ValueId input = node.inputs[i];
    if (input == kNoValue) continue;
    cause.Merge(of_dims_[input]);
    if (!IsUnknownOperator(node) && node.branches.empty() &&
        ShapesResult(node, i, graph_.values[input].tensor))
      cause.Merge(of_elements_[input]);
  }
  for (const Block& branch : node.branches) {
    for (const ValueId id : branch.results) cause.Merge(of_dims_[id]);
  }
  if (IsUnknownOperator(node)) {
    cause.blocker = kNoValue;
    cause.Merge({{result}});
  }
  if (cause.empty()) cause.blocker = result;
  cause.is_sure = false;
  return cause;
}

Causes::Cause Causes::OfResultElements(const Node& node, ValueId result) const {
  if (IsUnknownOperator(node)) return {{}, result, true};
  Cause cause;
  const bool reads_dims = IsOp(&node, "Shape") || IsOp(&node, "Size");
  for (const auto* ids : {&node.inputs, &node.attributes}) {
    for (const ValueId id : *ids) {
      if (id != kNoValue) cause.Merge(reads_dims ? of_dims_[id] : of_elements_[id]);
    }
  }
  for (const Block& branch : node.branches) {
    for (const ValueId id : branch.results) cause.Merge(of_elements_[id]);
  }
  return cause.empty() ? Cause{{}, result, true} : cause;
}

std::string Causes::DescribeBlocker(ValueId id) const {
  const Value& value = graph_.values[id];
  const Quoted name{value.name};
  if (value.origin == Value::Origin::kInput && value.frame == 0)
    return Format("that depends on the values of the input {}; make {} a constant in place of an input", name,
                  name);
  if (value.stored != nullptr && value.stored->has_external_part()) {
    return Format(
        "that depends on external data which is not at hand; supply its file, or store {} in the model",
        name);
  }
  return Format("that depends on {}, which only a run can tell", name);
}

Advice Causes::Describe(const Cause& cause) const {
  if (cause.blocker != kNoValue && (cause.is_sure || cause.open_tensors.empty()))
    return {DescribeBlocker(cause.blocker), {}};
  std::string list;
  for (const ValueId id : cause.open_tensors) {
    const Value& value = graph_.values[id];
    AppendListed(list, Format("{} ({}{})", Quoted{value.name}, LayoutText(graph_, value.tensor),
                              value.origin == Value::Origin::kComputed ? ", from an unknown operator" : ""));
  }
  if (list.empty()) return {};
  return {Format("{}give inputDims for {}", cause.blocker != kNoValue ? "it may help to " : "", list),
          cause.open_tensors};
}

Advice Causes::ForDims(ValueId id) {
  Trace();
  return Describe(of_dims_[id]);
}

Advice Causes::ForElements(const std::vector<ValueId>& ids) {
  Trace();
  Cause cause;
  for (const ValueId id : ids) cause.Merge(of_elements_[id]);
  return Describe(cause);
}

}  // namespace scanpad::rewrite
