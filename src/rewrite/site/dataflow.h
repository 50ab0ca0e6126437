// Which node makes each value of an analysed graph, and which nodes read it.
#pragma once

#include <vector>

#include "graph/ir/graph.h"
#include "rewrite/site/neighbours.h"

namespace scanpad::rewrite {

class Dataflow {
 public:
  explicit Dataflow(Graph& graph);

  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] const Neighbours& neighbours() const { return neighbours_; }
  // Every node, those of subgraphs and functions included.
  [[nodiscard]] const std::vector<Node*>& nodes() const { return nodes_; }
  [[nodiscard]] bool has_transpose() const { return has_transpose_; }
  // Whether a Transpose lists the axes in their own order.
  [[nodiscard]] bool has_identity_transpose() const { return has_identity_transpose_; }

  // Null for an input or an initializer.
  [[nodiscard]] const Node* ProducerOf(ValueId id) const { return producers_[id]; }
  // The nodes that read the elements of a value. Shape and Size do not, and an Identity is looked through.
  [[nodiscard]] const std::vector<const Node*>& ReadersOf(ValueId id) const { return readers_[id]; }
  [[nodiscard]] bool HasOtherReaderThanPad(ValueId id) const { return has_other_reader_[id]; }
  // Whether it is an output of the model or of a subgraph.
  [[nodiscard]] bool IsOutput(ValueId id) const { return is_output_[id]; }
  // Whether the file holds it as it is, in an initializer or a Constant node.
  [[nodiscard]] bool IsLiteral(ValueId id) const;

 private:
  const Graph& graph_;
  Neighbours neighbours_;
  std::vector<Node*> nodes_;
  std::vector<const Node*> producers_;
  std::vector<std::vector<const Node*>> readers_;
  std::vector<bool> has_other_reader_;
  std::vector<bool> is_output_;
  bool has_transpose_ = false;
  bool has_identity_transpose_ = false;
};

// Whether `node` is not null, and is that operator of the standard domain.
bool IsOp(const Node* node, std::string_view op_type);

// The elements of an int or ints attribute, or none.
Dims IntsOf(const Node& node, std::string_view attribute);

}  // namespace scanpad::rewrite
