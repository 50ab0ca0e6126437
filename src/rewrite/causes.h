// Why the dims or the elements of a tensor are not known before the model runs, and what would help.
#pragma once

#include <string>
#include <vector>

#include "graph/ir/graph.h"

namespace scanpad::rewrite {

struct Advice {
  // Such as: give inputDims for "x" (float32 [1, "n"]).
  std::string text;
  // The tensors whose dims would help: inputs, and the results of unknown operators.
  std::vector<ValueId> open_tensors;
};

class Causes {
 public:
  explicit Causes(const Graph& graph) : graph_(graph) {}

  Advice ForDims(ValueId id);
  Advice ForElements(const std::vector<ValueId>& ids);

 private:
  struct Cause {
    // As in Advice. Sorted, and at most kMaxOpenTensors long.
    std::vector<ValueId> open_tensors;
    // A tensor whose elements matter, and which only a run or a missing file can give.
    ValueId blocker = kNoValue;
    // False if `blocker` only decides some dim of a tensor, which may not be the dim that is read.
    bool is_sure = false;

    void Merge(const Cause& other);
    [[nodiscard]] bool empty() const { return open_tensors.empty() && blocker == kNoValue; }
  };

  // Fills the two tables in one pass over the graph, when they are first needed.
  void Trace();
  void Trace(const Block& block);
  [[nodiscard]] Cause OfResultDims(const Node& node, ValueId result) const;
  [[nodiscard]] Cause OfResultElements(const Node& node, ValueId result) const;
  [[nodiscard]] std::string DescribeBlocker(ValueId id) const;
  [[nodiscard]] Advice Describe(const Cause& cause) const;

  const Graph& graph_;
  // By ValueId. A cause is empty for what is known.
  std::vector<Cause> of_dims_;
  std::vector<Cause> of_elements_;
};

}  // namespace scanpad::rewrite
