#include "graph/load/phases.h"

namespace scanpad {
namespace {

using Origin = Value::Origin;

// The error for a `name` that selects no tensor. It says if the name is ambiguous, or is a node's.
Status ExplainMissing(const char* option, std::string_view name, const std::vector<ValueInfoProto>& own,
                      Graph& graph) {
  std::string list;
  for (const Value& value : graph.values) {
    if (value.ambiguous && value.name == name)
      AppendListed(list, Format("{} in {}", Quoted{Selector(value)}, FrameLabel(graph.frames[value.frame])));
  }
  if (!list.empty())
    return InvalidArgument("{} names {}, which could be several tensors; choose from {}", option,
                           Quoted{name}, list);

  std::vector<Node*> nodes;
  ListNodes(graph.main, nodes);
  for (const Node* node : nodes) {
    if (node->name != name || name.empty()) continue;
    for (const ValueId id : node->results) AppendListed(list, Quoted{graph.values[id].name});
    for (size_t i = 0; node->callee != 0 && i < node->proto->outputs.size(); ++i)
      AppendListed(list, Quoted{node->proto->outputs[i]});
  }
  if (!list.empty()) {
    return InvalidArgument("{} names {}, which is a node and not a tensor; its output is {}", option,
                           Quoted{name}, list);
  }
  for (const ValueInfoProto& info : own) AppendListed(list, Quoted{info.name});
  return InvalidArgument("{} names {}, but the model has no such tensor; its own {} are {}", option,
                         Quoted{name}, option, list);
}

// Finds the value of each selected name. A tensor of the main graph wins over a nested one of the same name.
// A nested tensor is renamed to the name that selected it, such as "out@3".
Status LookUp(const char* option, const Selection& selection, const NameMap& names,
              const std::vector<ValueInfoProto>& own, Graph& graph, std::vector<ValueId>& ids) {
  NameMap positions;
  for (const std::string& name : selection.names) {
    if (!positions.emplace(name, static_cast<uint32_t>(ids.size())).second)
      return InvalidArgument("{} names {} twice", option, Quoted{name});
    const auto found = names.find(name);
    ids.push_back(found == names.end() ? kNoValue : found->second);
  }
  for (ValueId id = 0; !ids.empty() && id < graph.values.size(); ++id) {
    Value& value = graph.values[id];
    if (value.frame == 0 || value.name.empty()) continue;
    const auto found = positions.find(value.ambiguous ? Selector(value) : value.name);
    if (found == positions.end() || ids[found->second] != kNoValue) continue;
    ids[found->second] = id;
    value.name = found->first;
    value.ambiguous = false;
  }
  for (size_t i = 0; i < ids.size(); ++i) {
    if (ids[i] == kNoValue) return ExplainMissing(option, selection.names[i], own, graph);
  }
  return {};
}

// Moves the nodes of each `hoisted` subgraph into the main graph. They then run exactly once, whatever the
// condition of their If or the trip count of their Loop.
void Hoist(const std::vector<uint8_t>& hoisted, Graph& graph) {
  std::vector<Node>& nodes = graph.main.nodes;
  for (size_t owner = 0; owner < nodes.size(); ++owner) {
    for (size_t i = 0; i < nodes[owner].branches.size(); ++i) {
      if (hoisted[nodes[owner].branches[i].scope] == 0) continue;
      for (Node& node : std::exchange(nodes[owner].branches[i].nodes, {})) {
        for (const ValueId id : node.results) {
          graph.values[id].scope = graph.main.scope;
          graph.values[id].producer = static_cast<uint32_t>(nodes.size());
        }
        nodes.push_back(std::move(node));
      }
    }
  }
}

// Marks in `hoisted` every frame that encloses one of `ids`.
void MarkEnclosingFrames(const std::vector<ValueId>& ids, const Graph& graph, std::vector<uint8_t>& hoisted) {
  for (const ValueId id : ids) {
    for (uint32_t frame = graph.values[id].scope; frame != 0; frame = graph.frames[frame].parent)
      hoisted[frame] = 1;
  }
}

// Turns `id` into an input, detaching it from the node that computed it.
void Cut(ValueId id, Graph& graph) {
  if (graph.values[id].origin == Origin::kComputed) {
    for (ValueId& result : graph.main.nodes[graph.values[id].producer].results) {
      if (result == id) result = graph.AddValue("", Origin::kComputed, graph.main.scope);
    }
  }
  graph.values[id].origin = Origin::kInput;
}

// An input that is not `selected` becomes a constant if it has a default. Otherwise it is an error for the
// selected part to read it. `given` says whether the selection replaces the file's inputs.
Status ResolveUnselectedInputs(bool given, const std::vector<ValueId>& selected,
                               const std::vector<uint8_t>& hoisted, const std::vector<uint8_t>& read,
                               Graph& graph) {
  std::vector<uint8_t> is_selected(graph.values.size());
  for (const ValueId id : selected) is_selected[id] = 1;
  std::string missing;
  for (ValueId id = 0; id < read.size(); ++id) {
    Value& value = graph.values[id];
    const bool needs_feed = value.frame == 0 ? given : hoisted[value.frame] != 0;
    if (value.origin != Origin::kInput || is_selected[id] != 0 || !needs_feed) continue;
    if (value.stored != nullptr && value.frame == 0) {
      value.origin = Origin::kStored;
    } else if (read[id] != 0) {
      AppendListed(missing, Quoted{value.ambiguous ? Selector(value) : value.name});
      if (value.frame == 0) continue;
      return InvalidArgument(
          "the selected outputs also depend on {}, which {} is given anew on each pass; add that to inputs",
          missing, FrameLabel(graph.frames[value.frame]));
    }
  }
  return missing.empty()
             ? Status()
             : InvalidArgument("the selected outputs also depend on {}; add that to inputs", missing);
}

}  // namespace

void SetInterface(const std::vector<ValueId>& ids, Graph& graph) {
  for (const ValueId id : graph.main.results) graph.outputs.push_back({graph.values[id].name, {}});
  for (const bool with_default : {false, true}) {
    for (uint32_t position = 0; position < ids.size(); ++position) {
      const ValueId id = ids[position];
      if ((graph.values[id].stored != nullptr) != with_default) continue;
      graph.inputs.push_back({id, position});
      if (!with_default) continue;
      graph.inputs.back().fallback = graph.AddValue(std::string(graph.values[id].name), Origin::kStored, 0);
      graph.values.back().stored = std::exchange(graph.values[id].stored, nullptr);
    }
  }
}

Status Select(const GraphProto& proto, const NameMap& names, const LoadOptions& options, Graph& graph) {
  std::vector<ValueId> inputs;
  SCANPAD_TRY(LookUp("inputs", options.inputs, names, proto.inputs, graph, inputs));
  if (options.outputs.given) {
    graph.main.results.clear();
    SCANPAD_TRY(LookUp("outputs", options.outputs, names, proto.outputs, graph, graph.main.results));
  }
  if (graph.main.results.empty()) {
    return options.outputs.given ? InvalidArgument("outputs is empty; name at least one tensor")
                                 : InvalidModel("the graph has no outputs");
  }
  std::vector<uint8_t> hoisted(graph.frames.size());
  MarkEnclosingFrames(inputs, graph, hoisted);
  MarkEnclosingFrames(graph.main.results, graph, hoisted);
  Hoist(hoisted, graph);
  for (const ValueId id : inputs) Cut(id, graph);

  std::vector<uint8_t> read;
  SCANPAD_TRY(Sort(Keep::kNeeded, graph, read));
  SCANPAD_TRY(ResolveUnselectedInputs(options.inputs.given, inputs, hoisted, read, graph));
  for (const ValueId id : graph.main.inputs) {
    if (!options.inputs.given && (!options.outputs.given || read[id] != 0)) inputs.push_back(id);
  }
  SetInterface(inputs, graph);
  return {};
}

}  // namespace scanpad
