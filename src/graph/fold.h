// Infers types and shapes, folds constants and finds the nodes that do nothing. The three feed each
// other, so they are one sweep. Operands that it makes constant are thereby part of a node's config.
#pragma once

#include "graph/evaluate.h"
#include "graph/graph.h"

namespace scanpad {

class Folder {
 public:
  // Unless it `folds`, it only infers.
  Folder(Host& host, Graph& graph, bool folds) : graph_(graph), folds_(folds), evaluator_(host) {}
  virtual ~Folder() = default;

  Status Fold() { return Sweep(graph_.main, true).BlamingModel(); }

 protected:
  // A block that is `certain` to run has no excuse for an error.
  Status Sweep(Block& block, bool certain);
  // Settles the results of a node that has an operator. Its inputs are settled.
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
