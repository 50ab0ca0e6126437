// Infers types and shapes, folds constants, and finds the nodes that do nothing. Each of the three needs the
// others' results, so they share one pass over the graph.
#pragma once

#include "graph/ir/graph.h"
#include "graph/load/evaluate.h"

namespace scanpad {

class Folder {
 public:
  // Without `folds`, it only infers.
  Folder(Host& host, Graph& graph, bool folds) : graph_(graph), folds_(folds), evaluator_(host) {}
  virtual ~Folder() = default;

  Status Fold() { return Sweep(graph_.main, true).BlamingModel(); }

 protected:
  // Visits each node of `block`. `certain` says that every run executes the block, which is false for a
  // branch of an If whose condition is unknown.
  Status Sweep(Block& block, bool certain);
  // Infers and folds the results of a bound node. The nodes that compute its inputs have been visited.
  virtual Status Visit(Node& node, bool certain);

  Tensor& TensorOf(ValueId id) { return graph_.values[id].tensor; }

 private:
  Status VisitIf(Node& node, bool certain);
  Status VisitUndecided(Node& node);

  Graph& graph_;
  bool folds_;
  Operands operands_;
  Evaluator evaluator_;
};

}  // namespace scanpad
