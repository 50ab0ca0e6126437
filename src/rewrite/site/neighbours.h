// Which nodes of a graph may become neighbours once onnxruntime has optimised it. The optimiser removes,
// merges and moves nodes, inlines Ifs, and learns more of that with each version. So every node is assumed
// to vanish, except for a few operators that always compute.
#pragma once

#include <string_view>
#include <vector>

#include "graph/ir/graph.h"

namespace scanpad::rewrite {

// Whether a node of this standard operator survives the optimiser, so that the nodes before and after it
// never become neighbours.
bool KeepsApart(std::string_view op_type);
bool KeepsApart(const Node& node);

// Whether onnxruntime's optimiser can fuse a Pad into `node`, and so change the result.
bool IsPool(const Node& node);

class Neighbours {
 public:
  explicit Neighbours(const Graph& graph);

  // Whether the value may come to be the input of a pool.
  [[nodiscard]] bool MayFeedPool(ValueId id) const { return may_feed_pool_[id]; }
  // Whether the value may come to be the result of a DequantizeLinear with one scale.
  [[nodiscard]] bool MayBeDequantized(ValueId id) const { return may_be_dequantized_[id]; }

 private:
  void TracePools(const Block& block);
  void TraceDequantized(const Graph& graph, const Block& block);

  std::vector<bool> may_feed_pool_;
  std::vector<bool> may_be_dequantized_;
};

}  // namespace scanpad::rewrite
