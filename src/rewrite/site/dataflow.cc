#include "rewrite/site/dataflow.h"

#include <algorithm>

#include "graph/analysis/shapes/query.h"

namespace scanpad::rewrite {

Dataflow::Dataflow(Graph& graph)
    : graph_(graph),
      neighbours_(graph),
      producers_(graph.values.size()),
      readers_(graph.values.size()),
      has_other_reader_(graph.values.size()),
      is_output_(graph.values.size()) {
  ListNodes(graph.main, nodes_);
  for (const ValueId id : graph.main.results) is_output_[id] = true;
  for (const Node* node : nodes_) {
    if (IsOp(node, "Transpose")) {
      const Dims perm = IntsOf(*node, "perm");
      has_transpose_ = true;
      has_identity_transpose_ = has_identity_transpose_ || (perm.size() > 1 && std::ranges::is_sorted(perm));
    }
    for (const ValueId id : node->results) producers_[id] = node;
    for (const Block& branch : node->branches) {
      for (const ValueId id : branch.results) is_output_[id] = true;
    }
    // If a node does nothing, as Identity does, the analysis has redirected its readers to its input, so it
    // is no reader itself. A Concat of one input still is one, because onnxruntime keeps it.
    const bool does_nothing = node->results.size() == 1 &&
                              graph.Resolve(node->results[0]) != node->results[0] && !IsOp(node, "Concat");
    if (does_nothing || node->callee != 0 || IsOp(node, "Shape") || IsOp(node, "Size")) continue;
    for (const ValueId id : node->inputs) {
      if (id == kNoValue) continue;
      readers_[id].push_back(node);
      if (!IsOp(node, "Pad")) has_other_reader_[id] = true;
    }
  }
}

bool Dataflow::IsLiteral(ValueId id) const {
  return graph_.values[id].origin == Value::Origin::kStored || IsOp(producers_[id], "Constant");
}

bool IsOp(const Node* node, std::string_view op_type) {
  return node != nullptr && node->callee == 0 && node->proto->domain.empty() &&
         node->proto->op_type == op_type;
}

Dims IntsOf(const Node& node, std::string_view attribute) {
  return Query({}, node.given, 0, 0).Ints(attribute);
}

}  // namespace scanpad::rewrite
