// The tensor names of one graph as the file has them, and which are still read.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "graph/ir/graph.h"
#include "onnx/proto.h"

namespace scanpad::rewrite {

inline constexpr uint32_t kNoChange = UINT32_MAX;

struct Definition {
  std::string_view name;
  // Where it comes from. An input with a default has both `is_input` and `initializer`.
  bool is_input = false;
  const TensorProto* initializer = nullptr;
  const NodeProto* producer = nullptr;

  // Whether a node that stays reads it.
  bool is_read = false;
  // Whether it must go on existing under this name, as an output must.
  bool is_pinned = false;
  // The change that removed one of its readers. It is kNoChange for a tensor that never had a reader, which
  // therefore stays.
  uint32_t released_by = kNoChange;
  bool is_removed = false;
  // What its readers are to read instead.
  const Definition* alias = nullptr;

  [[nodiscard]] bool is_needed() const { return is_read || is_pinned; }
};

class Scope {
 public:
  Scope(const GraphProto& graph, Scope* outer);

  [[nodiscard]] const GraphProto& graph() const { return graph_; }
  [[nodiscard]] bool is_outermost() const { return outer_ == nullptr; }
  std::vector<Definition>& definitions() { return definitions_; }

  // The graph's quantization_annotation messages.
  [[nodiscard]] std::vector<std::string_view> annotations() const;

  // Null if nothing defines the name. Find also looks in the graphs around this one.
  Definition* Find(std::string_view name);
  Definition* FindOwn(std::string_view name);

  void Pin(std::string_view name);

  // The change that left none of the node's results needed, or kNoChange.
  uint32_t ReleasedBy(const NodeProto& node);

 private:
  Definition& Define(std::string_view name);

  const GraphProto& graph_;
  Scope* outer_;
  NameMap index_;
  std::vector<Definition> definitions_;
};

// Calls `visit` with each name that a graph or a node reads, in subgraphs too, wherever it is defined.
template <class Visit>
void ForEachName(const NodeProto& node, const Visit& visit);

template <class Visit>
void ForEachName(const GraphProto& graph, const Visit& visit) {
  for (const NodeProto& node : graph.nodes) ForEachName(node, visit);
  for (const ValueInfoProto& output : graph.outputs) visit(output.name);
}

template <class Visit>
void ForEachName(const NodeProto& node, const Visit& visit) {
  for (const std::string_view input : node.inputs) visit(input);
  for (const AttributeProto& attribute : node.attributes) {
    for (const GraphProto& graph : attribute.graphs) ForEachName(graph, visit);
  }
}

}  // namespace scanpad::rewrite
