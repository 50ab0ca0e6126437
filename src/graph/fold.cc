#include <algorithm>

#include "graph/evaluate.h"
#include "graph/foreign.h"
#include "graph/phases.h"

namespace scanpad {
namespace {

// What is known of a value that is either `layout` or `other`.
void Generalise(const Tensor& other, Tensor& layout) {
  if (layout.type != other.type) layout.type = DType::kUnknown;
  layout.ranked = layout.ranked && other.ranked && layout.rank() == other.rank();
  if (!layout.ranked) layout.dims.clear();
  for (size_t axis = 0; axis < layout.rank(); ++axis) {
    if (layout.dims[axis] != other.dims[axis]) layout.dims[axis] = kUnknownDim;
  }
}

class Folder {
 public:
  Folder(Host& host, Purpose purpose, Declarations& declarations, Graph& graph)
      : purpose_(purpose), declarations_(declarations), graph_(graph), evaluator_(host) {
    if (purpose != Purpose::kInspect) return;
    std::vector<Node*> nodes;
    ListNodes(graph.main, nodes);
    trusts_declarations_ = std::ranges::any_of(nodes, &Node::unsupported);
  }

  // A block that is `certain` to run has no excuse for an error.
  Status Sweep(Block& block, bool certain) {
    for (Node& node : block.nodes) {
      for (ValueId& input : node.inputs) Resolve(input);
      const Status status = node.op != nullptr ? Visit(node, certain) : VisitForeign(node);
      if (purpose_ == Purpose::kInspect && (!status.ok() || trusts_declarations_)) {
        // An error may come from a wrong declaration or a limit of ours, in a model that is valid.
        const bool excused = !certain || trusts_declarations_ || status.code() != Code::kInvalidArgument;
        if (!excused) return status.In(Label(graph_, node));
        TakeDeclared(node, status);
      } else if (!status.ok()) {
        return status.In(Label(graph_, node));
      }
    }
    for (ValueId& result : block.results) Resolve(result);
    return {};
  }

 private:
  Tensor& TensorOf(ValueId id) { return graph_.values[id].tensor; }

  void Resolve(ValueId& id) const {
    if (id != kNoValue && graph_.values[id].same_as != kNoValue) id = graph_.values[id].same_as;
  }

  void TakeDeclared(Node& node, const Status& status) {
    node.unsupported = node.unsupported || status.code() == Code::kUnsupported;
    for (const ValueId id : node.results) {
      if (!status.ok()) TensorOf(id) = {};
      declarations_.Complete(graph_.values[id], TensorOf(id));
    }
  }

  Status VisitForeign(Node& node) {
    for (Block& branch : node.branches) SCANPAD_TRY(Sweep(branch, false));
    InferForeign(node, graph_);
    return {};
  }

  Status Visit(Node& node, bool certain) {
    Call call = operands_.Gather(graph_, node, [this](ValueId id) -> const Tensor& { return TensorOf(id); });
    call.loading = true;
    Tensor result;
    SCANPAD_TRY(call.Infer(result));
    if (node.op->is(Op::kBranches)) return VisitIf(node, certain);
    Value& value = graph_.values[node.results[0]];
    if (purpose_ != Purpose::kRunUnfolded) {
      if (node.op->does_nothing != nullptr && node.op->does_nothing(call, result)) {
        value.same_as = node.inputs[0];
      } else {
        SCANPAD_TRY(evaluator_.TryEvaluate(call, operands_, result));
      }
      // A Constant counts as folded even where inspection leaves it unread.
      node.folded = value.same_as != kNoValue || result.has_elements() || node.inputs.empty();
    }
    value.tensor = std::move(result);
    return {};
  }

  Status VisitIf(Node& node, bool certain) {
    const Tensor& condition = TensorOf(node.inputs[0]);
    if (!condition.has_elements()) return VisitUndecided(node);
    node.taken = *condition.data() != 0 ? 0 : 1;
    node.folded = true;
    Block& taken = node.branches[node.taken];
    SCANPAD_TRY(Sweep(taken, certain));
    for (size_t i = 0; i < node.results.size(); ++i)
      graph_.values[node.results[i]].same_as = taken.results[i];
    return purpose_ == Purpose::kInspect ? Sweep(node.branches[1 - node.taken], false) : Status();
  }

  // A branch may be wrong for the very shapes that keep it from being taken.
  Status VisitUndecided(Node& node) {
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

  Purpose purpose_;
  Declarations& declarations_;
  Graph& graph_;
  // Where some operators cannot be inferred, the file's word is the best there is.
  bool trusts_declarations_ = false;
  Operands operands_;
  Evaluator evaluator_;
};

}  // namespace

Status Fold(Host& host, Purpose purpose, Declarations& declarations, Graph& graph) {
  return Folder(host, purpose, declarations, graph).Sweep(graph.main, true).BlamingModel();
}

}  // namespace scanpad
