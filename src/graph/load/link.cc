#include "graph/load/functions.h"
#include "graph/load/phases.h"

namespace scanpad {
namespace {

using Origin = Value::Origin;

struct Scope;

// An attribute that is passed to a function. If it is a subgraph, its names refer to `scope`, where it was
// written, and not to the function that uses it.
struct Argument {
  const AttributeProto* value;
  const Scope* scope;
};

// The attributes that a call passes to its function, by name.
struct Caller {
  // Maps a name to an index into `arguments`.
  NameMap attributes;
  std::vector<Argument> arguments;

  // If a name is added twice, the first wins. So the call's attributes are added before the defaults.
  void Add(std::string_view name, Argument argument) {
    attributes.emplace(name, static_cast<uint32_t>(arguments.size()));
    arguments.push_back(argument);
  }
};

// The tensor names that one Frame defines. A subgraph also sees those of `outer`; a function has no `outer`.
struct Scope {
  NameMap& names;
  const Scope* outer;
  // Null outside functions.
  const Caller* caller;
  uint32_t frame;
  // Receives the frame's nodes. A function is inlined, so it shares the block of its caller.
  Block& block;
};

// An Identity node, added for a function output that no node of the function computes: one that is also an
// input of the function, or that is listed twice.
constinit const NodeProto kForwarder = {.message = {},
                                        .name = {},
                                        .op_type = "Identity",
                                        .domain = {},
                                        .overload = {},
                                        .inputs = {},
                                        .outputs = {},
                                        .attributes = {}};

class Linker {
 public:
  Linker(const ModelProto& model, Graph& graph) : graph_(graph), functions_(model) {}

  // Links a graph or a subgraph into `scope.block`. Its owner passes values for the first `passed_inputs`
  // inputs. A later input that has an initializer is a constant: up to IR version 3, every initializer also
  // had to be listed as an input.
  Status LinkBlock(const GraphProto& proto, size_t passed_inputs, const Scope& scope) {
    scope.block.scope = scope.frame;
    SCANPAD_TRY(DefineInputsAndInitializers(proto, passed_inputs, scope));
    SCANPAD_TRY(LinkNodes(proto, scope, NameMap()));
    for (const ValueInfoProto& output : proto.outputs) {
      const ValueId id = Find(scope, output.name);
      scope.block.results.push_back(id != kNoValue ? id
                                                   : graph_.AddValue(output.name, Origin::kUndefined, 0));
    }
    for (const auto* list : {&proto.outputs, &proto.value_infos}) {
      for (const ValueInfoProto& info : *list) {
        const auto found = scope.names.find(info.name);
        if (found == scope.names.end() || (info.elem_type == 0 && !info.has_shape && info.is_tensor))
          continue;
        Value& value = graph_.values[found->second];
        if (value.declared == nullptr) value.declared = &info;
      }
    }
    return {};
  }

 private:
  ValueId AddValue(const Scope& scope, std::string_view name, Origin origin) {
    const ValueId id = graph_.AddValue(name, origin, scope.block.scope);
    graph_.values[id].frame = scope.frame;
    return id;
  }

  static Status Define(const Scope& scope, std::string_view name, ValueId id) {
    if (name.empty() || scope.names.emplace(name, id).second) return {};
    return InvalidModel("the tensor {} is defined more than once", Quoted{name});
  }

  Status DefineInputsAndInitializers(const GraphProto& proto, size_t passed_inputs, const Scope& scope) {
    scope.names.reserve(proto.inputs.size() + proto.initializers.size() + proto.nodes.size());
    const auto first = static_cast<ValueId>(graph_.values.size());
    for (const ValueInfoProto& input : proto.inputs) {
      if (input.name.empty()) return InvalidModel("a graph input has no name");
      SCANPAD_TRY(Define(scope, input.name, AddValue(scope, input.name, Origin::kInput)));
      graph_.values.back().declared = &input;
    }
    for (const TensorProto& initializer : proto.initializers) {
      const auto found = scope.names.find(initializer.name);
      const bool is_default = found != scope.names.end() && graph_.values[found->second].stored == nullptr;
      if (!is_default)
        SCANPAD_TRY(Define(scope, initializer.name, AddValue(scope, initializer.name, Origin::kStored)));
      (is_default ? graph_.values[found->second] : graph_.values.back()).stored = &initializer;
    }
    for (uint32_t i = 0; i < proto.inputs.size(); ++i) {
      Value& value = graph_.values[first + i];
      if (i >= passed_inputs && value.stored != nullptr) value.origin = Origin::kStored;
      if (value.origin == Origin::kInput) scope.block.inputs.push_back(first + i);
    }
    return {};
  }

  // `given` maps the output names of a function to the values that its call has already created for them.
  // Every other result gets a new value.
  Status LinkNodes(const GraphProto& proto, const Scope& scope, const NameMap& given) {
    // Every result is defined before any input is looked up, since some files list their nodes out of order.
    std::vector<ValueId> results;
    for (const NodeProto& node : proto.nodes) {
      for (const std::string_view name : node.outputs) {
        const auto found = given.empty() ? given.end() : given.find(name);
        results.push_back(found != given.end() ? found->second : AddValue(scope, name, Origin::kComputed));
        SCANPAD_TRY(Define(scope, name, results.back()));
      }
    }
    size_t next = 0;
    for (const NodeProto& each : proto.nodes) {
      const size_t defined = graph_.values.size();
      Node node;
      node.proto = &each;
      node.name = each.name;
      for (const std::string_view name : each.inputs)
        node.inputs.push_back(name.empty() ? kNoValue : Find(scope, name));
      while (node.results.size() < each.outputs.size()) node.results.push_back(results[next++]);
      if (scope.caller != nullptr) SCANPAD_TRY(functions_.ChargeItems(graph_.values.size() - defined, 0));
      const FunctionProto* const function = functions_.CalledBy(each);
      SCANPAD_TRY(function != nullptr ? LinkCall(*function, scope, node) : LinkOperator(scope, node));
    }
    return {};
  }

  void AddNode(const Scope& scope, Node& node) {
    node.frame = scope.frame;
    for (const ValueId id : node.results)
      graph_.values[id].producer = static_cast<uint32_t>(scope.block.nodes.size());
    scope.block.nodes.push_back(std::move(node));
  }

  // Finds the value of `attribute`, following a `ref_attr_name` to the calling node. `argument.value` is null
  // if the call does not pass it, or if its name starts with "__", which ONNX ignores.
  Status Resolve(const Scope& scope, const AttributeProto& attribute, Argument& argument) {
    argument = {attribute.name.starts_with("__") ? nullptr : &attribute, &scope};
    if (attribute.reference.empty() || argument.value == nullptr) return {};
    if (scope.caller == nullptr)
      return InvalidModel("the attribute {} refers to {} outside any function", Quoted{attribute.name},
                          Quoted{attribute.reference});
    const auto found = scope.caller->attributes.find(attribute.reference);
    argument = found != scope.caller->attributes.end() ? scope.caller->arguments[found->second] : Argument{};
    return functions_.ChargeBytes(argument.value != nullptr ? argument.value->message.size() : 0);
  }

  // Appends `frame` to the graph and returns its index in `id`. Refuses recursion and nesting past the limit.
  Status AddFrame(const Frame& frame, uint32_t& id) {
    int depth = 1;
    bool expanded = frame.function != nullptr;
    for (uint32_t outer = frame.parent; outer != 0; outer = graph_.frames[outer].parent, ++depth) {
      const FunctionProto* const function = graph_.frames[outer].function;
      if (function == nullptr) continue;
      if (function == frame.function)
        return InvalidModel("the function {} calls itself", Quoted{FullOpType(*frame.owner)});
      expanded = true;
    }
    if (depth > kMaxNesting)
      return Unsupported("subgraphs and calls are nested deeper than the limit of {}", kMaxNesting);
    id = static_cast<uint32_t>(graph_.frames.size());
    graph_.frames.push_back(frame);
    return expanded ? functions_.ChargeBody(*frame.graph) : Status();
  }

  // Adds a node that does not call a function, and links its subgraphs.
  Status LinkOperator(const Scope& scope, Node& node) {
    for (const AttributeProto& attribute : node.proto->attributes) {
      Argument argument{};
      SCANPAD_TRY(Resolve(scope, attribute, argument));
      if (argument.value == nullptr) continue;
      node.given.push_back({attribute.name, argument.value});
      for (const GraphProto& subgraph : argument.value->graphs) {
        NameMap names;
        Scope inner{names, argument.scope, argument.scope->caller, 0, node.branches.emplace_back()};
        const int64_t opset = graph_.frames[argument.scope->frame].opset;
        SCANPAD_TRY(
            AddFrame({scope.frame, node.proto, attribute.name, &subgraph, nullptr, opset}, inner.frame));
        SCANPAD_TRY(LinkBlock(subgraph, node.proto->op_type == "If" ? 0 : node.inputs.size(), inner));
      }
    }
    AddNode(scope, node);
    return {};
  }

  // Inlines a call: adds `node` with no results, and then the nodes of `function`, which compute them.
  Status LinkCall(const FunctionProto& function, const Scope& scope, Node& node) {
    const GraphProto& body = function.body;
    const NodeProto& proto = *node.proto;
    if (proto.inputs.size() > body.inputs.size() || proto.outputs.size() > body.outputs.size()) {
      return InvalidModel("{} has {} inputs and {} outputs, but its function has {} and {}",
                          Label(graph_, node), proto.inputs.size(), proto.outputs.size(), body.inputs.size(),
                          body.outputs.size());
    }
    NameMap names;
    Caller caller;
    Scope inner{names, nullptr, &caller, 0, scope.block};
    const int64_t opset = StandardOpset(function.opsets, graph_.frames[0].opset);
    SCANPAD_TRY(functions_.ChargeBytes(function.message.size()));
    SCANPAD_TRY(AddFrame({scope.frame, &proto, {}, &body, &function, opset}, inner.frame));
    for (const AttributeProto& attribute : proto.attributes) {
      Argument argument{};
      SCANPAD_TRY(Resolve(scope, attribute, argument));
      if (argument.value != nullptr) caller.Add(attribute.name, argument);
    }
    for (const AttributeProto& attribute : function.defaults)
      caller.Add(attribute.name, {&attribute, &inner});
    for (size_t i = 0; i < body.inputs.size(); ++i)
      SCANPAD_TRY(Define(inner, body.inputs[i].name, i < node.inputs.size() ? node.inputs[i] : kNoValue));
    const std::vector<ValueId> results = std::exchange(node.results, {});
    NameMap given;
    for (size_t i = 0; i < results.size(); ++i) {
      if (!proto.outputs[i].empty() && !body.outputs[i].name.empty())
        given.emplace(body.outputs[i].name, results[i]);
    }
    node.callee = inner.frame;
    AddNode(scope, node);
    SCANPAD_TRY(LinkNodes(body, inner, given));
    for (size_t i = 0; i < results.size(); ++i) {
      const ValueId made = Find(inner, body.outputs[i].name);
      // A `producer` of 0 means that no node computes the value. Node 0 cannot, since the call comes first.
      const bool is_made = made == results[i] && graph_.values[made].producer != 0;
      if (is_made) continue;
      Node forwarder;
      forwarder.proto = &kForwarder;
      forwarder.inputs.push_back(made);
      forwarder.results.push_back(results[i]);
      AddNode(inner, forwarder);
    }
    return {};
  }

  // Looks `name` up from `innermost` outwards. Returns kNoValue for a function input that the call omits, and
  // a new undefined value for an unknown name.
  ValueId Find(const Scope& innermost, std::string_view name) {
    for (const Scope* scope = &innermost; scope != nullptr; scope = scope->outer) {
      if (const auto found = scope->names.find(name); found != scope->names.end()) return found->second;
    }
    return graph_.AddValue(name, Origin::kUndefined, innermost.block.scope);
  }

  Graph& graph_;
  Functions functions_;
};

// Handles tensors outside the main graph whose name is not unique in the model. One in a subgraph keeps its
// name and is marked `ambiguous`. One in a function exists once for each call, and is renamed to its
// Selector: "t" becomes "t@3" in one call and "t@4" in the next.
void MarkAmbiguous(const NameMap& main_names, Graph& graph) {
  NameMap nested;
  for (ValueId id = 0; id < graph.values.size(); ++id) {
    Value& value = graph.values[id];
    if (value.frame == 0 || value.name.empty()) continue;
    const auto [entry, is_new] = nested.emplace(value.name, id);
    if (!is_new || main_names.contains(value.name))
      value.ambiguous = graph.values[entry->second].ambiguous = true;
  }
  for (Value& value : graph.values) {
    if (!value.ambiguous || graph.frames[value.frame].function == nullptr) continue;
    value.name = Selector(value);
    value.ambiguous = false;
  }
}

}  // namespace

Status Link(const ModelProto& proto, Graph& graph, NameMap& names) {
  const GraphProto& main = proto.graph;
  // Enough for the usual case of one result and one attribute for each node.
  graph.values.reserve(main.inputs.size() + main.initializers.size() + 2 * main.nodes.size());
  graph.main.nodes.reserve(main.nodes.size());
  graph.frames.push_back({0, nullptr, {}, &main, nullptr, StandardOpset(proto.opsets, 0)});
  SCANPAD_TRY(Linker(proto, graph).LinkBlock(main, SIZE_MAX, {names, nullptr, nullptr, 0, graph.main}));
  MarkAmbiguous(names, graph);
  return {};
}

}  // namespace scanpad
