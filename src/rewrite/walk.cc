#include "rewrite/walk.h"

#include <algorithm>

#include "rewrite/editor.h"
#include "rewrite/lower.h"
#include "rewrite/planner.h"
#include "rewrite/variants.h"

namespace scanpad::rewrite {
namespace {

constexpr uint64_t kMostAddedBytes = uint64_t{512} << 20;
constexpr int64_t kLastIrWithInitializerInputs = 3;

// What the analysis has of one node of the file, in one frame.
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
  // In a branch that the input dims rule out.
  bool never_runs;
};

bool IsWrittenIn(const GraphProto& graph, const NodeProto& node) {
  return std::ranges::any_of(node.attributes, [&](const AttributeProto& attribute) {
    return std::ranges::any_of(attribute.graphs, [&](const GraphProto& each) { return &each == &graph; });
  });
}

class Walker {
 public:
  Walker(Host& host, const ModelProto& model, Graph& graph, const Without& without,
         std::vector<Change>& changes)
      : graph_(graph),
        without_(without),
        planner_(host, graph, without),
        variants_(model),
        changes_(changes) {
    Index(graph);
  }

  Status Walk(const ModelProto& model, Edits& edits) {
    const bool is_old = model.ir_version <= kLastIrWithInitializerInputs;
    Editor editor(is_old ? Editor::Kind::kOldGraph : Editor::Kind::kGraph, model.graph, model.graph.message);
    SCANPAD_TRY(VisitGraph({editor, 0, {}, false}, nullptr));
    SCANPAD_TRY(refusals_.status(graph_));
    editor.Finish();
    edits = std::move(editor.edits());
    variants_.Write(edits);
    std::ranges::reverse(changes_);
    return {};
  }

 private:
  Analysed& Find(uint32_t frame, const NodeProto& node) {
    return analysed_[frame][static_cast<size_t>(&node - graph_.frames[frame].graph->nodes.data())];
  }

  void Index(Graph& graph) {
    for (const Frame& frame : graph.frames) analysed_.emplace_back(frame.graph->nodes.size());
    std::vector<Node*> nodes;
    ListNodes(graph.main, nodes);
    for (const Node* node : nodes) {
      if (!node->proto->message.empty()) Find(node->frame, *node->proto).node = node;
    }
    for (uint32_t i = 1; i < graph.frames.size(); ++i)
      Find(graph.frames[i].parent, *graph.frames[i].owner).frames.push_back(i);
  }

  // Last to first, so that a node's readers are settled before it is. A Pad that only computes the
  // pads of another then simply goes.
  Status VisitGraph(const Context& context, Scope* outer) {
    const GraphProto& graph = *graph_.frames[context.frame].graph;
    Scope& scope = context.editor.Enter(graph, outer);
    for (size_t i = graph.nodes.size(); i-- > 0;) {
      const NodeProto& node = graph.nodes[i];
      if (const uint32_t change = scope.ReleasedBy(node); change != kNoChange) {
        context.editor.Remove(scope, node, change);
        ++changes_[change].removed;
      } else if (const auto op = SiteOp(node)) {
        VisitSite(context, scope, node, *op);
      } else {
        context.editor.Keep(scope, node);
        SCANPAD_TRY(VisitInside(context, scope, node));
      }
      if (planner_.spent() + variants_.added_bytes() > kMostAddedBytes)
        return Unsupported("the new nodes and constants would take more than the limit of 512 MiB");
    }
    return {};
  }

  Status VisitInside(const Context& context, Scope& scope, const NodeProto& node) {
    const Analysed& analysed = Find(context.frame, node);
    for (size_t i = analysed.frames.size(); i-- > 0;) {
      const Frame& frame = graph_.frames[analysed.frames[i]];
      Context inner = {context.editor, analysed.frames[i], context.function, context.never_runs};
      if (frame.function != nullptr) {
        SCANPAD_TRY(VisitCall(inner, node));
      } else if (IsWrittenIn(*frame.graph, node)) {
        const uint8_t taken = analysed.node != nullptr ? analysed.node->taken : Node::kUndecided;
        const bool is_ruled_out =
            taken != Node::kUndecided && frame.attribute != (taken == 0 ? "then_branch" : "else_branch");
        inner.never_runs = inner.never_runs || is_ruled_out;
        SCANPAD_TRY(VisitGraph(inner, &scope));
      } else {
        LeaveAlone(context, scope, *frame.graph);
      }
    }
    if (!analysed.frames.empty() && graph_.frames[analysed.frames[0]].function == nullptr) return {};
    for (const AttributeProto& attribute : node.attributes) {
      for (const GraphProto& passed : attribute.graphs) LeaveAlone(context, scope, passed);
    }
    return {};
  }

  Status VisitCall(const Context& caller, const NodeProto& call) {
    const FunctionProto& function = *graph_.frames[caller.frame].function;
    const size_t earlier_changes = changes_.size();
    Editor editor(Editor::Kind::kFunction, function.body, function.message);
    SCANPAD_TRY(VisitGraph({editor, caller.frame, function.name, caller.never_runs}, nullptr));
    editor.Finish();
    std::string name;
    if (!variants_.Add(function, editor.edits(), name)) changes_.resize(earlier_changes);
    for (size_t i = earlier_changes; i < changes_.size(); ++i) {
      if (changes_[i].function.empty()) changes_[i].function = name;
    }
    if (name != function.name)
      caller.editor.edits().Replace(call.op_type, BytesField(field::kNodeOpType, name));
    return {};
  }

  // A graph that a call passes to its function is written in one place and runs in another.
  void LeaveAlone(const Context& context, Scope& scope, const GraphProto& graph) {
    ForEachName(graph, [&](std::string_view name) { scope.Pin(name); });
    for (const NodeProto& node : graph.nodes) {
      if (const auto op = SiteOp(node); op && MayConcern(without_, *op))
        refusals_.Add(node, context.function, "it is in a graph that is passed to a function; inline that",
                      false);
      for (const AttributeProto& attribute : node.attributes) {
        for (const GraphProto& subgraph : attribute.graphs) LeaveAlone(context, scope, subgraph);
      }
    }
  }

  void VisitSite(const Context& context, Scope& scope, const NodeProto& proto, Feature op) {
    const Node& node = *Find(context.frame, proto).node;
    Site site;
    site.op = op;
    site.opset = graph_.frames[context.frame].opset;
    Replacement replacement;
    Status status = ReadSite(graph_, node, site);
    if (status.ok()) {
      for (size_t i = 0; i < std::min<size_t>(proto.inputs.size(), kInputCount); ++i)
        site.operands[i].stored = site.operands[i].stored && context.editor.IsStored(scope, proto.inputs[i]);
      status = planner_.Plan(node, site, replacement);
    }
    if (!status.ok()) {
      replacement = {};
      if (!MayConcern(without_, site.op)) {
        // Nothing was asked of it but to fold, so it may stay.
      } else if (context.never_runs && node.op != nullptr) {
        replacement.description = "removed, since it is in a branch that is never taken";
      } else {
        Refuse(context, scope, proto, site, status);
      }
    }
    if (replacement.description.empty()) return context.editor.Keep(scope, proto);
    changes_.push_back({&proto, {}, replacement.description});
    context.editor.Replace(scope, proto, std::move(replacement), static_cast<uint32_t>(changes_.size() - 1));
  }

  void Refuse(const Context& context, Scope& scope, const NodeProto& proto, const Site& site,
              const Status& status) {
    const bool lacks_knowledge = status.message().ends_with(kNotKnown);
    const Input computed = site.operands[kPads].is_computed() ? kPads : kAxes;
    const bool is_operand =
        lacks_knowledge && site.operands[computed].is_computed() && computed < proto.inputs.size();
    const Definition* const source =
        is_operand && context.function.empty() ? scope.Find(proto.inputs[computed]) : nullptr;
    std::string advice;
    if (source != nullptr && source->is_input) {
      advice = Format("; make {} a constant in place of an input", Quoted{source->name});
    } else if (source != nullptr && source->initializer != nullptr && source->initializer->external) {
      advice = Format("; store {} in the model in place of external data", Quoted{source->name});
    }
    refusals_.Add(proto, context.function, status.message() + advice, lacks_knowledge && advice.empty());
  }

  const Graph& graph_;
  const Without& without_;
  // By frame, and then by the node's place in the frame's graph.
  std::vector<std::vector<Analysed>> analysed_;
  Planner planner_;
  Variants variants_;
  Refusals refusals_;
  std::vector<Change>& changes_;
};

}  // namespace

Status EditNodes(Host& host, const ModelProto& model, Graph& graph, const Without& without, Edits& edits,
                 std::vector<Change>& changes) {
  return Walker(host, model, graph, without, changes).Walk(model, edits);
}

}  // namespace scanpad::rewrite
