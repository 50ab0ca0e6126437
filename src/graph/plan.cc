#include <algorithm>

#include "graph/phases.h"

namespace scanpad {
namespace {

class Planner {
 public:
  explicit Planner(Graph& graph) : graph_(graph), unclaimed_(graph.values.size()) {}

  void PlanMain() {
    for (const GraphInput& input : graph_.inputs) Own(input.value);
    FindOutputWriters();
    PlanBlock(graph_.main);
  }

 private:
  // A value that the block being planned defines, and that its last reader there may free.
  void Own(ValueId id) {
    graph_.values[id].slot = graph_.slot_count++;
    unclaimed_[id] = 1;
  }

  // With several outputs, only a stream is sure not to fail once another output has been written.
  // Min and Max may fail between the steps in which they write theirs.
  void FindOutputWriters() {
    std::vector<uint8_t> uses(graph_.values.size());
    for (const Node& node : graph_.main.nodes) ForEachRead(node, [&](ValueId id) { uses[id] = 2; });
    for (const ValueId id : graph_.main.results) uses[id] = std::min(uses[id] + 1, 2);
    for (Node& node : graph_.main.nodes) {
      const bool in_steps = node.op->inputs[0].is(InputSpec::kVariadic) && !node.op->is(Op::kMoves);
      const bool can_write =
          node.op->stream != nullptr || (node.op->run != nullptr && !in_steps && graph_.outputs.size() == 1);
      node.writes_output = can_write && uses[node.results[0]] == 1;
    }
  }

  void PlanBlock(Block& block) {
    for (const Node& node : block.nodes) {
      for (const ValueId result : node.results) Own(result);
    }
    for (const ValueId result : block.results) unclaimed_[result] = 0;
    for (const bool last : {true, false}) {
      for (size_t i = block.nodes.size(); i-- > 0;) {
        Node& node = block.nodes[i];
        if (node.writes_output != last) continue;
        ForEachRead(node, [&](ValueId id) {
          if (std::exchange(unclaimed_[id], 0) != 0) node.last_reads.push_back(id);
        });
      }
    }
    // Whatever the branches read from this block has been claimed by their If.
    for (Node& node : block.nodes) {
      for (Block& branch : node.branches) PlanBlock(branch);
    }
  }

  Graph& graph_;
  std::vector<uint8_t> unclaimed_;
};

}  // namespace

void Plan(Graph& graph) { Planner(graph).PlanMain(); }

}  // namespace scanpad
