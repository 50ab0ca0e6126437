#include "graph/analysis/analysis.h"

#include <algorithm>
#include <unordered_map>

#include "graph/analysis/declarations.h"
#include "graph/analysis/loops.h"
#include "graph/analysis/shapes/rules.h"
#include "graph/load/fold.h"
#include "graph/load/phases.h"
#include "graph/load/stored.h"
#include "onnx/tensor_data.h"

namespace scanpad {
namespace {

// A constant of up to kMaxNeededConstantBytes bytes is read if an operator that scanpad runs needs it, until
// kMaxTotalReadBytes bytes have been read in all. A larger one is taken for a weight.
constexpr size_t kMaxNeededConstantBytes = size_t{16} << 10;
constexpr uint64_t kMaxTotalReadBytes = uint64_t{32} << 20;
constexpr int64_t kLastIrWithoutDefaults = 3;

// Sets the type and dims of a stored tensor, and its elements if it is small. `total` counts the bytes read.
Status ReadIfSmall(Use use, StringPool& strings, uint64_t& total, Value& value) {
  if (Status status = ReadLayout(*value.stored, value.tensor); !status.ok()) {
    value.tensor = {};
    // A tensor that is past our limits does not make a model invalid.
    return status.code() == Code::kInvalidModel ? std::move(status) : Status();
  }
  const size_t bytes = value.tensor.bytes();
  const bool is_needed = use == Use::kElements;
  if (value.stored->has_external_part() || (!is_needed && value.tensor.type == DType::kString)) return {};
  const bool is_affordable = is_needed && bytes <= kMaxNeededConstantBytes && total <= kMaxTotalReadBytes;
  if (bytes > kMaxOperandBytes && !is_affordable && value.stored->attribute_field == 0) return {};
  total += bytes;
  Status status = ReadElements(*value.stored, strings, value.tensor);
  return is_needed ? std::move(status) : Status();
}

void TakeDefaultsAsConstants(Graph& graph) {
  for (const GraphInput& input : graph.inputs) {
    if (input.fallback == kNoValue || !graph.values[input.fallback].tensor.ranked) continue;
    graph.values[input.value].origin = Value::Origin::kStored;
    graph.values[input.value].tensor = graph.values[input.fallback].tensor;
  }
}

// Traces which values depend on an invalid node or tensor.
class Errors {
 public:
  // Identifies an error: 0 for none, or else one more than an index into `statuses_`.
  using Id = uint32_t;

  Id Add(Status status) {
    statuses_.push_back(std::move(status));
    return static_cast<Id>(statuses_.size());
  }
  Status Take(Id error) { return error == 0 ? Status() : statuses_[error - 1].BlamingModel(); }

  void Mark(ValueId id, Id error) {
    if (error != 0) by_value_.emplace(id, error);
  }
  // The error of the first of `ids` that has one.
  [[nodiscard]] Id Find(const std::vector<ValueId>& ids) const {
    for (const ValueId id : ids) {
      if (const auto found = by_value_.find(id); found != by_value_.end()) return found->second;
    }
    return 0;
  }

 private:
  std::vector<Status> statuses_;
  std::unordered_map<ValueId, Id> by_value_;
};

// Folder's sweep, extended to operators that scanpad does not run and to both branches of every If.
// It goes on past an invalid node, whose results are then unknown.
class Analyser : public Folder {
 public:
  Analyser(Host& host, Graph& graph, Loops& loops, Findings& findings)
      : Folder(host, graph, true), graph_(graph), loops_(loops), findings_(findings), declarations_(graph) {}

  Status Analyse(const ModelProto& proto, const LoadOptions& options) {
    NameMap names;
    std::vector<uint8_t> read;
    SCANPAD_TRY(Link(proto, graph_, names));
    AdmitUndefinedInputs();
    SCANPAD_TRY(Sort(Keep::kAll, graph_, read));
    SetInterface(graph_.main.inputs, graph_);
    for (Node& node : graph_.main.nodes) Capture(node);
    BindAll();
    SCANPAD_TRY(ReadSmallConstants());
    SCANPAD_TRY(declarations_.DeclareInputs(SetAsideComputed(options.input_dims)));
    if (proto.ir_version <= kLastIrWithoutDefaults) TakeDefaultsAsConstants(graph_);
    const std::vector<ValueId> declared_outputs = graph_.main.results;
    rank_varies_.resize(graph_.values.size());
    SCANPAD_TRY(Fold());
    SCANPAD_TRY(std::move(conflict_));
    SCANPAD_TRY(errors_.Take(fatal_error_));
    DescribeOutputs(declared_outputs);
    MarkUnread(graph_);
    return {};
  }

 private:
  // Sort would refuse a name that nothing defines. This turns each such name into an input of which nothing
  // is known, and marks it with an error. In a function such a name is still refused: there the definition is
  // malformed, whichever node calls it.
  void AdmitUndefinedInputs() {
    std::vector<Node*> nodes;
    ListNodes(graph_.main, nodes);
    for (const Node* node : nodes) {
      if (graph_.frames[node->frame].function != nullptr) continue;
      for (const ValueId id : node->inputs) {
        if (id == kNoValue || graph_.values[id].origin != Value::Origin::kUndefined) continue;
        graph_.values[id].origin = Value::Origin::kInput;
        errors_.Mark(id, errors_.Add(InvalidModel("{} reads {}, which nothing defines", Label(graph_, *node),
                                                  Quoted{graph_.values[id].name})));
      }
    }
  }

  void Capture(Node& node) {
    if (node.branches.empty()) return;
    ForEachRead(node, [&](ValueId id) {
      if (graph_.values[id].scope == graph_.main.scope) node.captured.push_back(id);
    });
  }

  void BindAll() {
    std::vector<Node*> nodes;
    ListNodes(graph_.main, nodes);
    for (Node* node : nodes) {
      if (node->callee != 0) continue;
      Status status = Bind(graph_, *node);
      if (!status.ok() && status.code() != Code::kUnsupported) {
        findings_.invalid_nodes.push_back({node, status.message()});
        Blame(*node, errors_.Add(std::move(status)));
        continue;
      }
      node->unsupported = !status.ok() || node->op == nullptr;
      has_unsupported_ = has_unsupported_ || node->unsupported;
    }
  }

  Status ReadSmallConstants() {
    const std::vector<Use> uses = FindUses(graph_);
    uint64_t total = 0;
    for (ValueId id = 0; id < uses.size(); ++id) {
      if (uses[id] == Use::kUnused) continue;
      Value& value = graph_.values[id];
      Status status = InTensor(value, ReadIfSmall(uses[id], graph_.strings, total, value));
      if (status.code() == Code::kOutOfMemory) return status;
      if (!status.ok()) errors_.Mark(id, errors_.Add(std::move(status)));
    }
    return {};
  }

  // Keeps the entries that name a computed tensor for TakeGivenDims, and returns the others.
  std::vector<FixedDims> SetAsideComputed(const std::vector<FixedDims>& input_dims) {
    NameMap computed;
    for (ValueId id = 0; !input_dims.empty() && id < graph_.values.size(); ++id) {
      const Value& value = graph_.values[id];
      if (value.origin == Value::Origin::kComputed && !value.ambiguous && !value.name.empty())
        computed.emplace(value.name, id);
    }
    std::vector<FixedDims> others;
    for (const FixedDims& fixed : input_dims) {
      if (const auto found = computed.find(fixed.input); found != computed.end()) {
        given_dims_.emplace(found->second, &fixed.dims);
        findings_.given_tensors.push_back(found->second);
      } else {
        others.push_back(fixed);
      }
    }
    return others;
  }

  // Marks the results of `node` as depending on `error`, which is fatal for a Pad or scan.
  void Blame(const Node& node, Errors::Id error) {
    for (const ValueId id : node.results) errors_.Mark(id, error);
    if (fatal_error_ == 0 && node.callee == 0 && IsPadOrScan(*node.proto)) fatal_error_ = error;
  }

  Status Visit(Node& node, bool certain) override {
    // An operator's `infer` relies on its attributes, so one that could not be read unbinds the node.
    if (errors_.Find(node.attributes) != 0) node.op = nullptr;
    Status status = node.op != nullptr ? Folder::Visit(node, certain) : Status();
    for (size_t i = 0; !status.ok() && i < node.results.size(); ++i) TensorOf(node.results[i]) = {};
    if (status.code() == Code::kInvalidArgument) {
      Status labelled = status.In(Label(graph_, node));
      findings_.invalid_nodes.push_back({&node, labelled.message()});
      // With an unsupported operator in the model, some types and ranks come from the file's declarations.
      // Those may be wrong in a model that runs, so the error is then not passed on to a Pad or scan.
      if (certain && !has_unsupported_) Blame(node, errors_.Add(std::move(labelled)));
    }
    node.unsupported = node.unsupported || status.code() == Code::kUnsupported;
    if (node.op == nullptr || status.code() == Code::kUnsupported) {
      SCANPAD_TRY(VisitUnsupported(node));
    } else if (node.taken != Node::kUndecided) {
      SCANPAD_TRY(Sweep(node.branches[1 - node.taken], false));
    } else {
      TakeBranchTypes(node);
    }
    Blame(node, errors_.Find(node.inputs));
    Blame(node, errors_.Find(node.attributes));
    for (const Block& branch : node.branches) Blame(node, errors_.Find(branch.results));
    for (const ValueId id : node.results) TakeGivenDims(id);
    TakeDeclared(node, status.ok());
    return {};
  }

  Status VisitUnsupported(Node& node) {
    const bool is_standard = node.proto->domain.empty() && node.callee == 0;
    std::vector<const Tensor*> inputs;
    inputs.reserve(node.inputs.size());
    for (const ValueId id : node.inputs) inputs.push_back(id != kNoValue ? &TensorOf(id) : nullptr);
    Query query(inputs, node.given, node.results.size(), graph_.frames[node.frame].opset);
    for (Block& body : node.branches) {
      const bool is_loop = is_standard && loops_.Enter(node, query, graph_);
      for (size_t i = 0; i < body.inputs.size(); ++i) {
        Value& input = graph_.values[body.inputs[i]];
        // A Loop's iteration number and condition have one element each, whatever their declared rank.
        if (const Tensor hint = declarations_.HintFor(input);
            is_loop && i < 2 && node.proto->op_type == "Loop" && hint.ranked)
          input.tensor.SetDims(Dims(hint.rank(), 1));
        if (input.tensor.type == DType::kUnknown) input.tensor.type = DeclaredType(input);
      }
      SCANPAD_TRY(Sweep(body, false));
      if (is_loop) loops_.Leave(node, query, graph_);
    }
    if (is_standard) ApplyRule(node.proto->op_type, query);
    if (query.has_mismatch()) {
      findings_.invalid_nodes.push_back(
          {&node, Format("{}: the dims of its inputs do not fit the operator", Label(graph_, node))});
    }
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

  void TakeGivenDims(ValueId id) {
    const auto found = given_dims_.find(id);
    if (found == given_dims_.end()) return;
    Tensor& inferred = TensorOf(graph_.Resolve(id));
    Tensor given;
    given.SetDims(*found->second);
    if (!Fits(given, inferred)) {
      conflict_ = InvalidArgument("inputDims gives {} the dims {}, but the graph makes it {}",
                                  Quoted{graph_.values[id].name}, given.dims, LayoutText(graph_, inferred));
    } else if (graph_.values[graph_.Resolve(id)].origin == Value::Origin::kInput) {
      conflict_ =
          InvalidArgument("inputDims names {}, which is the input {}; give the dims under that name",
                          Quoted{graph_.values[id].name}, Quoted{graph_.values[graph_.Resolve(id)].name});
    } else {
      inferred.SetDims(given.dims);
    }
  }

  // Takes types and ranks that inference left unknown from the file. If scanpad understands an
  // operator and knows the ranks of its inputs, an unknown rank is one that varies from run to run:
  // Squeeze without axes makes [n, 2] a vector when n is 1. The file's rank is then from one run.
  void TakeDeclared(const Node& node, bool succeeded) {
    bool inputs_are_ranked = true;
    bool input_rank_varies = false;
    for (const ValueId id : node.inputs) {
      if (id == kNoValue) continue;
      inputs_are_ranked = inputs_are_ranked && TensorOf(id).ranked;
      input_rank_varies = input_rank_varies || rank_varies_[id];
    }
    const bool varies = input_rank_varies || (node.op != nullptr && succeeded && inputs_are_ranked);
    for (const ValueId id : node.results) {
      if (graph_.Resolve(id) != id && graph_.values[graph_.Resolve(id)].origin != Value::Origin::kComputed)
        continue;
      Tensor& inferred = TensorOf(graph_.Resolve(id));
      const Tensor hint = declarations_.HintFor(graph_.values[id]);
      rank_varies_[id] = varies && !inferred.ranked;
      if (inferred.type == DType::kUnknown && (has_unsupported_ || !succeeded)) inferred.type = hint.type;
      if (hint.ranked && !inferred.ranked && !varies && has_unsupported_) inferred.SetRank(hint.rank());
    }
  }

  // An output also keeps the names that the file gives to its unknown dims, except for names that an input
  // uses too.
  void DescribeOutputs(const std::vector<ValueId>& declared) {
    for (size_t i = 0; i < declared.size(); ++i) {
      Tensor& layout = graph_.outputs[i].layout = TensorOf(graph_.main.results[i]);
      layout.buffer = {};
      Tensor hint = declarations_.HintFor(graph_.values[declared[i]]);
      hint.ranked = hint.ranked && !rank_varies_[graph_.main.results[i]];
      Complete(hint, layout);
    }
  }

  Graph& graph_;
  Loops& loops_;
  Findings& findings_;
  Declarations declarations_;
  Errors errors_;
  // The first error that reached a Pad or scan.
  Errors::Id fatal_error_ = 0;
  // The caller's dims for computed tensors, and the failure if the graph contradicts any of them.
  std::unordered_map<ValueId, const Dims*> given_dims_;
  Status conflict_;
  // For each ValueId: whether its rank may differ from run to run. See TakeDeclared.
  std::vector<bool> rank_varies_;
  bool has_unsupported_ = false;
};

}  // namespace

Status Analyse(Host& host, const ModelProto& proto, const LoadOptions& options, Graph& graph,
               Findings* findings) {
  Loops loops;
  while (true) {
    Findings found;
    SCANPAD_TRY(Analyser(host, graph, loops, found).Analyse(proto, options));
    if (loops.AssumptionsHeld()) {
      if (findings != nullptr) *findings = std::move(found);
      return {};
    }
    graph = {};
  }
}

bool IsPadOrScan(const NodeProto& node) {
  return node.domain.empty() &&
         (node.op_type == "Pad" || node.op_type == "CumSum" || node.op_type == "CumProd");
}

}  // namespace scanpad
