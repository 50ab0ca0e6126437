#include "graph/phases.h"

namespace scanpad {
namespace {

using Origin = Value::Origin;

// The names of one graph, and of those around it.
struct Scope {
  NameMap& names;
  const Scope* outer;
  uint32_t id;
};

class Linker {
 public:
  explicit Linker(Graph& graph) : graph_(graph) {}

  Status LinkBlock(const GraphProto& proto, NameMap& names, const Scope* outer, Block& block) {
    const Scope scope{names, outer, block.scope = next_scope_++};
    names.reserve(proto.inputs.size() + proto.initializers.size() + proto.nodes.size());
    SCANPAD_TRY(DefineSources(proto, scope));
    // All results are defined first, since files whose nodes are out of order exist.
    block.nodes.resize(proto.nodes.size());
    for (size_t i = 0; i < proto.nodes.size(); ++i)
      SCANPAD_TRY(DefineResults(proto.nodes[i], scope, i, block.nodes[i]));
    for (Node& node : block.nodes) SCANPAD_TRY(LinkReads(scope, node));
    for (const ValueInfoProto& output : proto.outputs) block.results.push_back(Find(scope, output.name));
    for (const auto* list : {&proto.outputs, &proto.value_infos}) {
      for (const ValueInfoProto& info : *list) {
        const auto found = names.find(info.name);
        if (found == names.end() || (info.elem_type == 0 && !info.has_shape && info.is_tensor)) continue;
        Value& value = graph_.values[found->second];
        if (value.declared == nullptr) value.declared = &info;
      }
    }
    return {};
  }

 private:
  Status Define(const Scope& scope, std::string_view name, Origin origin) {
    const ValueId id = graph_.AddValue(name, origin, scope.id);
    if (name.empty() || scope.names.emplace(name, id).second) return {};
    return InvalidModel("the tensor {} is defined more than once", Quoted{name});
  }

  Status DefineSources(const GraphProto& proto, const Scope& scope) {
    for (const ValueInfoProto& input : proto.inputs) {
      if (input.name.empty()) return InvalidModel("a graph input has no name");
      SCANPAD_TRY(Define(scope, input.name, Origin::kInput));
      graph_.values.back().declared = &input;
    }
    for (const TensorProto& initializer : proto.initializers) {
      const auto found = scope.names.find(initializer.name);
      const bool is_default = found != scope.names.end() && graph_.values[found->second].stored == nullptr;
      if (!is_default) SCANPAD_TRY(Define(scope, initializer.name, Origin::kStored));
      (is_default ? graph_.values[found->second] : graph_.values.back()).stored = &initializer;
    }
    return {};
  }

  Status DefineResults(const NodeProto& proto, const Scope& scope, size_t index, Node& node) {
    node.proto = &proto;
    node.name = proto.name;
    for (const std::string_view name : proto.outputs) {
      node.results.push_back(static_cast<ValueId>(graph_.values.size()));
      SCANPAD_TRY(Define(scope, name, Origin::kComputed));
      graph_.values.back().producer = static_cast<uint32_t>(index);
    }
    return {};
  }

  Status LinkReads(const Scope& scope, Node& node) {
    for (const std::string_view name : node.proto->inputs)
      node.inputs.push_back(name.empty() ? kNoValue : Find(scope, name));
    for (const AttributeProto& attribute : node.proto->attributes) {
      for (const GraphProto& subgraph : attribute.graphs) {
        NameMap names;
        SCANPAD_TRY(LinkBlock(subgraph, names, &scope, node.branches.emplace_back()));
      }
    }
    return {};
  }

  ValueId Find(const Scope& innermost, std::string_view name) {
    for (const Scope* scope = &innermost; scope != nullptr; scope = scope->outer) {
      if (const auto found = scope->names.find(name); found != scope->names.end()) return found->second;
    }
    return graph_.AddValue(name, Origin::kUndefined, innermost.id);
  }

  Graph& graph_;
  uint32_t next_scope_ = 0;
};

}  // namespace

Status Link(const GraphProto& proto, Graph& graph, NameMap& names) {
  // Room for the usual case of one result and one attribute for each node.
  graph.values.reserve(proto.inputs.size() + proto.initializers.size() + 2 * proto.nodes.size());
  return Linker(graph).LinkBlock(proto, names, nullptr, graph.main);
}

}  // namespace scanpad
