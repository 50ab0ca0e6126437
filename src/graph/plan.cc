#include "graph/phases.h"
#include "graph/readers.h"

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

  // Marks the nodes whose elements go to an output and nowhere else, through any views on the way. With
  // several outputs, only a stream is sure not to fail once another output has been written.
  void FindOutputWriters() {
    const std::vector<uint8_t> readers = CountReaders(graph_);
    std::vector<uint8_t> goes_out(readers.size());
    for (const ValueId id : graph_.main.results) goes_out[id] = 1;
    for (size_t i = graph_.main.nodes.size(); i-- > 0;) {
      Node& node = graph_.main.nodes[i];
      const Op& op = *node.op;
      if (op.is(Op::kBranches) || goes_out[node.results[0]] == 0 || readers[node.results[0]] != 1) continue;
      node.writes_output =
          op.is_view() ? !node.inputs.empty() : op.stream != nullptr || graph_.outputs.size() == 1;
      if (op.is_view() && node.writes_output) goes_out[node.inputs[0]] = 1;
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
