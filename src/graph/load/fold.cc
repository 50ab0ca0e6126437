#include "graph/load/fold.h"

namespace scanpad {
namespace {

// Reduces `layout` to what it has in common with `other`: [2, 3] and [2, 5] give [2, ?].
void Generalise(const Tensor& other, Tensor& layout) {
  if (layout.type != other.type) layout.type = DType::kUnknown;
  layout.ranked = layout.ranked && other.ranked && layout.rank() == other.rank();
  if (!layout.ranked) layout.dims.clear();
  for (size_t axis = 0; axis < layout.rank(); ++axis) {
    if (layout.dims[axis] != other.dims[axis]) layout.dims[axis] = kUnknownDim;
  }
}

}  // namespace

Status Folder::Sweep(Block& block, bool certain) {
  for (Node& node : block.nodes) {
    for (ValueId& input : node.inputs) input = graph_.Resolve(input);
    if (const Status status = Visit(node, certain); !status.ok()) return status.In(Label(graph_, node));
  }
  for (ValueId& result : block.results) result = graph_.Resolve(result);
  return {};
}

Status Folder::Visit(Node& node, bool certain) {
  Call call = operands_.Gather(graph_, node, [this](ValueId id) -> const Tensor& { return TensorOf(id); });
  call.loading = true;
  Tensor result;
  SCANPAD_TRY(call.Infer(result));
  if (node.op->is(Op::kBranches)) return VisitIf(node, certain);
  Value& value = graph_.values[node.results[0]];
  if (folds_) {
    if (node.op->does_nothing != nullptr && node.op->does_nothing(call, result)) {
      value.same_as = node.inputs[0];
    } else {
      SCANPAD_TRY(evaluator_.TryEvaluate(call, operands_, result));
    }
    // A Constant counts as folded even if its elements have not been read.
    node.folded = value.same_as != kNoValue || result.has_elements() || node.inputs.empty();
  }
  value.tensor = std::move(result);
  return {};
}

Status Folder::VisitIf(Node& node, bool certain) {
  const Tensor& condition = TensorOf(node.inputs[0]);
  if (!condition.has_elements()) return VisitUndecided(node);
  node.taken = *condition.data() != 0 ? 0 : 1;
  node.folded = true;
  Block& taken = node.branches[node.taken];
  SCANPAD_TRY(Sweep(taken, certain));
  for (size_t i = 0; i < node.results.size(); ++i) graph_.values[node.results[i]].same_as = taken.results[i];
  return {};
}

// An If whose condition is unknown. An error in one branch is kept for run time, because exporters guard such
// branches: a Squeeze of axis 0 may be taken only when that dim is 1.
Status Folder::VisitUndecided(Node& node) {
  const Block* first = nullptr;
  for (Block& branch : node.branches) {
    branch.failure = Sweep(branch, false);
    if (branch.failure.code() == Code::kUnsupported) return std::move(branch.failure);
    if (!branch.failure.ok()) {
      branch.nodes.clear();
      branch.results.clear();
      continue;
    }
    for (size_t i = 0; i < node.results.size(); ++i) {
      Tensor& layout = TensorOf(node.results[i]);
      const Tensor& given = TensorOf(branch.results[i]);
      if (first == nullptr)
        layout = {.type = given.type, .ranked = given.ranked, .dims = given.dims, .buffer = {}};
      if (layout.type != given.type && layout.type != DType::kUnknown && given.type != DType::kUnknown) {
        return InvalidArgument("output {} is {} in one branch and {} in the other", i, layout.type,
                               given.type);
      }
      Generalise(given, layout);
    }
    first = &branch;
  }
  return first != nullptr ? Status() : std::move(node.branches[0].failure);
}

}  // namespace scanpad
