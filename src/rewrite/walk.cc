#include "rewrite/walk.h"

#include <algorithm>

#include "rewrite/causes.h"
#include "rewrite/edit/editor.h"
#include "rewrite/edit/variants.h"
#include "rewrite/lower/lower.h"
#include "rewrite/lower/separators.h"
#include "rewrite/planner.h"
#include "rewrite/problems.h"

namespace scanpad::rewrite {
namespace {

constexpr uint64_t kMaxAddedBytes = uint64_t{512} << 20;
constexpr int64_t kLastIrWithInitializerInputs = 3;

// What the analysis has for one node of the file, in one frame.
struct Analysed {
  const Node* node = nullptr;
  // Its subgraphs, or the function that it calls.
  std::vector<uint32_t> frames;
};

// Where the walk is.
struct Context {
  Editor& editor;
  uint32_t frame;
  std::string_view function;
  // Not null inside a branch that its If never takes. If a node there cannot be rewritten, the reason is
  // written to this string, and the whole branch is then replaced.
  std::string* dead_branch;
};

// False for a graph that `node` gets through an attribute of the function that it is in.
bool IsWrittenIn(const GraphProto& graph, const NodeProto& node) {
  return std::ranges::any_of(node.attributes, [&](const AttributeProto& attribute) {
    return std::ranges::any_of(attribute.graphs, [&](const GraphProto& each) { return &each == &graph; });
  });
}

// Whether the first input of `node` comes from a Concat of one input, as it does in a rewritten model.
bool FollowsSeparator(Scope& scope, const NodeProto& node) {
  const Definition* const data = scope.Find(node.inputs[kData]);
  const NodeProto* const producer = data != nullptr ? data->producer : nullptr;
  return producer != nullptr && producer->op_type == "Concat" && producer->inputs.size() == 1;
}

class Walker {
 public:
  // `model_changes` says that the model is known to change, so that nodes may be edited for the optimiser's
  // sake alone.
  Walker(Host& host, const ModelProto& model, const Dataflow& dataflow, const FailingBranches& branches,
         const Restrictions& restrictions, bool model_changes, Report& report)
      : graph_(dataflow.graph()),
        dataflow_(dataflow),
        branches_(branches),
        restrictions_(restrictions),
        model_changes_(model_changes),
        planner_(host, dataflow, restrictions),
        exposed_(dataflow),
        variants_(model),
        causes_(graph_),
        report_(report) {
    for (const Frame& frame : graph_.frames) analysed_.emplace_back(frame.graph->nodes.size());
    for (const Node* node : dataflow.nodes()) {
      // Link, a phase of loading, adds nodes that the file does not have. Those have no `message`.
      if (node->proto->message.data() != nullptr) Find(node->frame, *node->proto).node = node;
    }
    for (uint32_t i = 1; i < graph_.frames.size(); ++i)
      Find(graph_.frames[i].parent, *graph_.frames[i].owner).frames.push_back(i);
  }

  Status Walk(const ModelProto& model, Edits& edits) {
    const bool is_old = model.ir_version <= kLastIrWithInitializerInputs;
    Editor editor(is_old ? Editor::Kind::kOldGraph : Editor::Kind::kGraph, model.graph, model.graph.message);
    SCANPAD_TRY(VisitGraph({editor, 0, {}, nullptr}, nullptr));
    SCANPAD_TRY(refusals_.status());
    editor.Finish();
    edits = std::move(editor.edits());
    variants_.Write(edits);
    std::ranges::reverse(report_.changes);
    std::ranges::reverse(report_.remaining);
    std::ranges::reverse(report_.notes);
    return {};
  }

  // Whether a node has one of kOptimiserHazards that the restrictions allow, or is a MatMul that was left
  // without its separator.
  [[nodiscard]] bool met_hazard() const { return met_hazard_; }

 private:
  Analysed& Find(uint32_t frame, const NodeProto& node) {
    return analysed_[frame][static_cast<size_t>(&node - graph_.frames[frame].graph->nodes.data())];
  }

  uint32_t AddChange(const NodeProto& node, const std::string& description) {
    report_.changes.push_back({&node, {}, description});
    return static_cast<uint32_t>(report_.changes.size() - 1);
  }

  // Goes from the last node to the first, so that all the readers of a node are decided before it is.
  // A Pad that only computes the pads of another Pad is then simply removed.
  Status VisitGraph(const Context& context, Scope* outer) {
    const GraphProto& graph = *graph_.frames[context.frame].graph;
    Scope& scope = context.editor.Enter(graph, outer);
    for (size_t i = graph.nodes.size(); i-- > 0;) {
      const NodeProto& proto = graph.nodes[i];
      const Node& node = *Find(context.frame, proto).node;
      if (const uint32_t change = scope.ReleasedBy(proto); change != kNoChange) {
        context.editor.Remove(scope, proto, change);
        ++report_.changes[change].removed;
        exposed_.AddRemoved(node);
      } else if (SiteOp(proto) && node.callee == 0) {
        SCANPAD_TRY(VisitSite(context, scope, node));
      } else if (restrictions_.forbids(Feature::kBackwardSlice) && IsBackwardSlice(graph_, node)) {
        SCANPAD_TRY(VisitBackwardSlice(context, scope, node));
      } else if (exposed_.Contains(node)) {
        Apply(context, scope, proto, exposed_.Separate(node, restrictions_));
      } else if (MayFuseTransposeIntoMatMul(dataflow_, node, restrictions_) &&
                 !FollowsSeparator(scope, proto)) {
        met_hazard_ = true;
        Apply(context, scope, proto, model_changes_ ? SeparateMatMul(dataflow_, node) : Replacement());
      } else {
        context.editor.Keep(scope, proto);
        SCANPAD_TRY(VisitInside(context, scope, node));
      }
      if (planner_.added_bytes() + variants_.added_bytes() > kMaxAddedBytes)
        return Unsupported("the new nodes and constants would take more than the limit of 512 MiB");
    }
    return {};
  }

  Status VisitInside(const Context& context, Scope& scope, const Node& node) {
    const NodeProto& proto = *node.proto;
    const std::vector<uint32_t>& frames = Find(context.frame, proto).frames;
    for (size_t i = frames.size(); i-- > 0;) {
      const Frame& frame = graph_.frames[frames[i]];
      const Context inner = {context.editor, frames[i], context.function, context.dead_branch};
      if (frame.function != nullptr) {
        SCANPAD_TRY(VisitCall(inner, proto));
      } else if (!IsWrittenIn(*frame.graph, proto)) {
        LeaveAlone(context, scope, *frame.graph);
      } else {
        SCANPAD_TRY(node.op != nullptr ? VisitBranch(inner, scope, node) : VisitGraph(inner, &scope));
      }
    }
    if (!frames.empty() && graph_.frames[frames[0]].function == nullptr) return {};
    for (const AttributeProto& attribute : proto.attributes) {
      for (const GraphProto& passed : attribute.graphs) LeaveAlone(context, scope, passed);
    }
    return {};
  }

  // `context.frame` is a branch of the If `node`.
  Status VisitBranch(Context context, Scope& scope, const Node& node) {
    const Frame& frame = graph_.frames[context.frame];
    const size_t index = node.branches[0].scope == context.frame ? 0 : 1;
    const bool is_dead = node.taken != Node::kUndecided && node.taken != index;
    std::string reason;
    if (const std::string* const failure = branches_.ReasonFor(context.frame)) {
      reason = *failure;
    } else {
      if (is_dead) context.dead_branch = &reason;
      SCANPAD_TRY(VisitGraph(context, &scope));
      if (reason.empty()) return {};
    }
    const auto stub =
        MakeStubBranch(graph_, node, index, [&] { return context.editor.FreshName(*node.proto, "stub"); });
    if (!stub) {
      refusals_.Add(*node.proto, context.function,
                    Format("its {} cannot stay, and nothing can replace it: {}", frame.attribute, reason));
      return {};
    }
    scope.Pin(node.proto->inputs[0]);
    context.editor.edits().Replace(frame.graph->message, BytesField(field::kAttributeGraph, *stub));
    AddChange(*node.proto,
              Format(is_dead ? "emptied its {}, which is never taken and cannot stay ({})"
                             : "made its {} fail at once, since it cannot succeed at these dims ({})",
                     frame.attribute, reason));
    return {};
  }

  Status VisitCall(const Context& caller, const NodeProto& call) {
    const FunctionProto& function = *graph_.frames[caller.frame].function;
    std::vector<Change>& changes = report_.changes;
    const size_t earlier_changes = changes.size();
    Editor editor(Editor::Kind::kFunction, function.body, function.message);
    SCANPAD_TRY(VisitGraph({editor, caller.frame, function.name, caller.dead_branch}, nullptr));
    editor.Finish();
    std::string name;
    if (!variants_.Add(function, editor.edits(), name)) changes.resize(earlier_changes);
    for (size_t i = earlier_changes; i < changes.size(); ++i) {
      if (changes[i].function.empty()) changes[i].function = name;
    }
    if (name != function.name)
      caller.editor.edits().Replace(call.op_type, BytesField(field::kNodeOpType, name));
    return {};
  }

  // A graph that a call passes to its function is written in one place and runs in another, so it is
  // not edited, and whatever it reads keeps its name.
  void LeaveAlone(const Context& context, Scope& scope, const GraphProto& graph) {
    ForEachName(graph, [&](std::string_view name) { scope.Pin(name); });
    for (const NodeProto& node : graph.nodes) {
      if (const auto op = SiteOp(node); op && IsRestricted(*op))
        refusals_.Add(node, context.function, "it is in a graph that is passed to a function; inline that");
      for (const AttributeProto& attribute : node.attributes) {
        for (const GraphProto& subgraph : attribute.graphs) LeaveAlone(context, scope, subgraph);
      }
    }
  }

  // Whether a node of this operator that cannot be examined may break the restrictions.
  [[nodiscard]] bool IsRestricted(Feature op) const {
    return restrictions_.target != nullptr || MayConcern(restrictions_.without, op);
  }

  Status VisitSite(const Context& context, Scope& scope, const Node& node) {
    const NodeProto& proto = *node.proto;
    Site site;
    Replacement replacement;
    Status status = ReadSite(dataflow_, node, site);
    const bool is_read = status.ok();
    if (is_read) {
      for (size_t i = 0; i < std::min<size_t>(proto.inputs.size(), kInputCount); ++i)
        site.operands[i].stored = site.operands[i].stored && context.editor.IsStored(scope, proto.inputs[i]);
      for (const Feature hazard : kOptimiserHazards)
        met_hazard_ = met_hazard_ || (site.Has(hazard) && !restrictions_.forbids(hazard));
      status = planner_.Plan(node, site, replacement);
      if (status.code() == Code::kOutOfMemory) return status;
    }
    if (status.ok()) {
      const bool stays =
          replacement.description.empty() || std::ranges::any_of(replacement.steps, &Step::is_original);
      if (stays && site.Has(Feature::kUnknownOperand)) AddRemaining(context, node, site, {});
      if (stays && restrictions_.forbids(Feature::kNonFloatPad) && site.Has(Feature::kNonFloatPad)) {
        report_.notes.push_back(Format("{} stays, though {}.", NodeLabel(proto, context.function),
                                       DescribeLack(*restrictions_.target, Feature::kNonFloatPad)));
      }
      Apply(context, scope, proto, std::move(replacement));
      return {};
    }
    const std::string reason = Explain(status, node, site, replacement);
    if (is_read ? FindForbidden(site, restrictions_).empty() : !IsRestricted(site.op)) {
      // Only folding was asked for, so the node may stay as it is.
      if (is_read && site.Has(Feature::kComputedOperand)) AddRemaining(context, node, site, reason);
      if (!is_read && context.dead_branch == nullptr)
        report_.notes.push_back(Format("{} stays as it is: {}.", NodeLabel(proto, context.function), reason));
    } else if (context.dead_branch != nullptr) {
      *context.dead_branch = Format("{}: {}", NodeLabel(proto, context.function), reason);
    } else {
      refusals_.Add(proto, context.function, reason);
    }
    context.editor.Keep(scope, proto);
    return {};
  }

  // torch.flip becomes a Gather. Any other backward Slice stays, and the caller is warned.
  Status VisitBackwardSlice(const Context& context, Scope& scope, const Node& node) {
    Site site;
    Replacement replacement;
    Status status = ReadFlip(graph_, node, site);
    if (status.ok()) status = planner_.Plan(node, site, replacement);
    if (status.code() == Code::kOutOfMemory) return status;
    if (status.ok()) {
      exposed_.AddFlip(node);
    } else {
      report_.notes.push_back(Format("{} stays, though {}: {}.", NodeLabel(*node.proto, context.function),
                                     DescribeLack(*restrictions_.target, Feature::kBackwardSlice),
                                     Explain(status, node, site, replacement)));
      replacement = {};
    }
    Apply(context, scope, *node.proto, std::move(replacement));
    return {};
  }

  void Apply(const Context& context, Scope& scope, const NodeProto& node, Replacement replacement) {
    if (replacement.description.empty()) return context.editor.Keep(scope, node);
    const uint32_t change = AddChange(node, replacement.description);
    context.editor.Replace(scope, node, std::move(replacement), change);
  }

  // The message of `failure`. If an unknown dim, type or operand caused it, advice follows on how to make
  // that known.
  std::string Explain(const Status& failure, const Node& node, const Site& site, const Replacement& attempt) {
    if (!attempt.lacks_knowledge) return failure.message();
    const std::vector<ValueId> operands = site.UnknownOperands(node);
    std::string advice =
        (operands.empty() ? causes_.ForDims(node.inputs[kData]) : causes_.ForElements(operands)).text;
    if (site.type == DType::kUnknown && operands.empty())
      Append(advice, "{}declare its type in value_info", advice.empty() ? "" : ", and ");
    return advice.empty() ? failure.message() : Format("{}; {}", failure.message(), advice);
  }

  // `failure` says why operands that are known could not be stored, or is empty.
  void AddRemaining(const Context& context, const Node& node, const Site& site, const std::string& failure) {
    if (context.dead_branch != nullptr) return;
    std::vector<std::string_view> names;
    for (size_t input = kPads; input < kInputCount; ++input) {
      const Operand& operand = site.operands[input];
      if (operand.is_computed() || (!failure.empty() && operand.given && !operand.is_literal))
        names.emplace_back(site.OperandName(input));
    }
    Advice advice = failure.empty() ? causes_.ForElements(site.UnknownOperands(node)) : Advice{failure, {}};
    const bool is_plural = names.size() > 1 || names[0] == "pads" || names[0] == "axes";
    std::string description =
        Format("its {} {} computed at run time", InWords(names), is_plural ? "are" : "is");
    if (!context.function.empty()) Append(description, " (in function {})", Quoted{context.function});
    if (!advice.text.empty()) Append(description, "; {}", advice.text);
    // A node of a function is visited once for each call, but is listed once for each description.
    if (listed_remaining_
            .insert(IntField(1, node.proto->message.data() - graph_.frames[0].graph->message.data()) +
                    description)
            .second)
      report_.remaining.push_back({node.proto, std::move(description), std::move(advice.open_tensors)});
  }

  const Graph& graph_;
  const Dataflow& dataflow_;
  const FailingBranches& branches_;
  const Restrictions& restrictions_;
  bool model_changes_;
  // By frame, and then by the node's place in the frame's graph.
  std::vector<std::vector<Analysed>> analysed_;
  Planner planner_;
  ExposedDequantizers exposed_;
  Variants variants_;
  Causes causes_;
  Refusals refusals_;
  std::unordered_set<std::string, NameHash> listed_remaining_;
  Report& report_;
  bool met_hazard_ = false;
};

}  // namespace

Status EditNodes(Host& host, const ModelProto& model, const Dataflow& dataflow,
                 const FailingBranches& branches, const Options& options, Edits& edits, Report& report) {
  // A model that changes does without kOptimiserHazards. Without fixed dims, only a first walk can tell
  // whether there is a change.
  Restrictions restrictions = options.restrictions;
  if (options.input_dims.empty()) {
    Walker first(host, model, dataflow, branches, restrictions, false, report);
    SCANPAD_TRY(first.Walk(model, edits));
    if (report.changes.empty() || !first.met_hazard()) return {};
    report = {};
  }
  for (const Feature hazard : kOptimiserHazards) restrictions.without.Add(hazard);
  return Walker(host, model, dataflow, branches, restrictions, true, report).Walk(model, edits);
}

}  // namespace scanpad::rewrite
