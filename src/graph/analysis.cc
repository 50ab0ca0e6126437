#include "graph/analysis.h"

#include "graph/declarations.h"
#include "graph/fold.h"
#include "graph/loops.h"
#include "graph/phases.h"
#include "graph/stored.h"
#include "onnx/tensor_data.h"
#include "shapes/rules.h"

namespace scanpad {
namespace {

// A constant up to this size is always read: it may be a shape, pads or scales.
constexpr size_t kLargestOperand = 512;
// Up to this size it is read for an operator that we run, while the total allows. A larger one is a weight.
constexpr size_t kLargestRead = size_t{16} << 10;
constexpr uint64_t kMostRead = uint64_t{32} << 20;
constexpr int64_t kLastIrWithoutDefaults = 3;

Status ReadSmallConstants(Graph& graph) {
  const std::vector<Use> uses = FindUses(graph);
  uint64_t total = 0;
  for (ValueId id = 0; id < uses.size(); ++id) {
    if (uses[id] == Use::kUnused) continue;
    Value& value = graph.values[id];
    Status status = ReadLayout(*value.stored, value.tensor);
    if (status.code() == Code::kInvalidModel) return InTensor(value, std::move(status));
    // A tensor that is past our limits does not make a model invalid.
    if (!status.ok()) value.tensor = {};
    if (!status.ok() || value.stored->has_external_part()) continue;
    const size_t bytes = value.tensor.bytes();
    const bool is_needed = uses[id] == Use::kElements;
    if (!is_needed && value.tensor.type == DType::kString) continue;
    const bool is_affordable = is_needed && bytes <= kLargestRead && total <= kMostRead;
    if (bytes > kLargestOperand && !is_affordable && value.stored->attribute_field == 0) continue;
    total += bytes;
    status = ReadElements(*value.stored, graph.strings, value.tensor);
    if (is_needed) SCANPAD_TRY(InTensor(value, std::move(status)));
  }
  return {};
}

void TakeDefaultsAsConstants(Graph& graph) {
  for (const GraphInput& input : graph.inputs) {
    if (input.fallback == kNoValue || !graph.values[input.fallback].tensor.ranked) continue;
    graph.values[input.value].origin = Value::Origin::kStored;
    graph.values[input.value].tensor = graph.values[input.fallback].tensor;
  }
}

// Whether the file gives a number for a dim that is known to be another, or to follow a symbol: its
// own, or that of `source`, the node's first input, at the same axis.
bool Contradicts(const Tensor& declared, const Tensor& inferred, const Tensor& source) {
  for (size_t axis = 0; declared.rank() == inferred.rank() && axis < declared.rank(); ++axis) {
    int64_t dim = inferred.dims[axis];
    if (dim == kUnknownDim && source.rank() == inferred.rank() && !IsKnown(source.dims[axis]))
      dim = source.dims[axis];
    if (IsKnown(declared.dims[axis]) && dim != kUnknownDim && dim != declared.dims[axis]) return true;
  }
  return false;
}

// A sweep that goes through foreign operators and both branches of every If, and on past errors
// that the model may not be to blame for.
class Analyser : public Folder {
 public:
  Analyser(Host& host, Graph& graph, Loops& loops)
      : Folder(host, graph, true), graph_(graph), loops_(loops), declarations_(graph) {}

  Status Analyse(const ModelProto& proto, const LoadOptions& options) {
    NameMap names;
    std::vector<uint8_t> read;
    SCANPAD_TRY(Link(proto, graph_, names));
    SCANPAD_TRY(Sort(Keep::kAll, graph_, read));
    SetInterface(graph_.main.inputs, graph_);
    for (Node& node : graph_.main.nodes) Capture(node);
    SCANPAD_TRY(BindAll());
    SCANPAD_TRY(ReadSmallConstants(graph_));
    SCANPAD_TRY(declarations_.DeclareInputs(options.input_dims));
    if (proto.ir_version <= kLastIrWithoutDefaults) TakeDefaultsAsConstants(graph_);
    const std::vector<ValueId> declared_outputs = graph_.main.results;
    SCANPAD_TRY(Fold());
    declarations_.DeclareOutputs(declared_outputs);
    MarkUnread(graph_);
    return {};
  }

 private:
  void Capture(Node& node) {
    if (node.branches.empty()) return;
    ForEachRead(node, [&](ValueId id) {
      if (graph_.values[id].scope == graph_.main.scope) node.captured.push_back(id);
    });
  }

  Status BindAll() {
    std::vector<Node*> nodes;
    ListNodes(graph_.main, nodes);
    for (Node* node : nodes) {
      if (node->callee != 0) continue;
      Status status = Bind(graph_, *node);
      if (!status.ok() && status.code() != Code::kUnsupported) return status;
      node->unsupported = !status.ok() || node->op == nullptr;
      trusts_declarations_ = trusts_declarations_ || node->unsupported;
    }
    return {};
  }

  Status Visit(Node& node, bool certain) override {
    Status status = node.op != nullptr ? Folder::Visit(node, certain) : Status();
    // An error may come from a wrong declaration or a limit of ours, in a model that is valid.
    if (status.code() == Code::kInvalidArgument && certain && !trusts_declarations_) return status;
    for (size_t i = 0; !status.ok() && i < node.results.size(); ++i) TensorOf(node.results[i]) = {};
    node.unsupported = node.unsupported || status.code() == Code::kUnsupported;
    if (node.op == nullptr || status.code() == Code::kUnsupported) {
      SCANPAD_TRY(VisitForeign(node));
    } else if (node.taken != Node::kUndecided) {
      SCANPAD_TRY(Sweep(node.branches[1 - node.taken], false));
    } else {
      TakeBranchTypes(node);
    }
    if (!status.ok() || trusts_declarations_) TakeDeclared(node);
    return {};
  }

  Status VisitForeign(Node& node) {
    const bool is_standard = node.proto->domain.empty() && node.callee == 0;
    std::vector<const Tensor*> inputs;
    inputs.reserve(node.inputs.size());
    for (const ValueId id : node.inputs) inputs.push_back(id != kNoValue ? &TensorOf(id) : nullptr);
    Query query(inputs, node.given, node.results.size(), graph_.frames[node.frame].opset);
    for (Block& body : node.branches) {
      const bool is_loop = is_standard && loops_.Enter(node, query, graph_);
      for (size_t i = 0; i < body.inputs.size(); ++i) {
        Value& input = graph_.values[body.inputs[i]];
        // Exporters declare a carried tensor as it was in the one pass that they traced.
        if (is_loop && i < 2 && node.proto->op_type == "Loop")
          Complete(declarations_.LayoutOf(input), input.tensor);
        if (input.tensor.type == DType::kUnknown) input.tensor.type = DeclaredType(input);
      }
      SCANPAD_TRY(Sweep(body, false));
      if (is_loop) loops_.Leave(node, query, graph_);
    }
    if (is_standard) ApplyRule(node.proto->op_type, query);
    for (size_t i = 0; i < node.results.size(); ++i) TensorOf(node.results[i]) = query.TakeOutput(i);
    return {};
  }

  // In a valid If both branches give one type, so either shows it.
  void TakeBranchTypes(const Node& node) {
    for (const Block& branch : node.branches) {
      for (size_t i = 0; i < branch.results.size(); ++i) {
        DType& type = TensorOf(node.results[i]).type;
        if (type == DType::kUnknown) type = TensorOf(branch.results[i]).type;
      }
    }
  }

  // Where an operator is understood and yet a dim does not follow, the dim varies. A number for it
  // in the file is from the one run that was traced.
  void TakeDeclared(const Node& node) {
    const Tensor none;
    const Tensor& source =
        node.inputs.empty() || node.inputs[0] == kNoValue ? none : TensorOf(node.inputs[0]);
    for (const ValueId id : node.results) {
      Tensor& inferred = TensorOf(id);
      Tensor declared = declarations_.LayoutOf(graph_.values[id]);
      if (Contradicts(declared, inferred, source)) declarations_.DistrustNumbers();
      if (inferred.ranked && source.ranked) {
        for (int64_t& dim : declared.dims) dim = IsKnown(dim) ? kUnknownDim : dim;
      }
      Complete(declared, inferred);
    }
  }

  Graph& graph_;
  Loops& loops_;
  Declarations declarations_;
  // Where some operators cannot be inferred, the file's word is the best there is.
  bool trusts_declarations_ = false;
};

}  // namespace

Status Analyse(Host& host, const ModelProto& proto, const LoadOptions& options, Graph& graph) {
  Loops loops;
  while (true) {
    SCANPAD_TRY(Analyser(host, graph, loops).Analyse(proto, options));
    if (loops.Materialize()) return {};
    graph = {};
  }
}

}  // namespace scanpad
