#include "graph/load/phases.h"

namespace scanpad {
namespace {

class Planner {
 public:
  explicit Planner(Graph& graph) : graph_(graph), needs_last_reader_(graph.values.size()) {}

  void PlanMain() {
    for (const GraphInput& input : graph_.inputs) AssignSlot(input.value);
    CountReaders(graph_.main);
    FindOutputWriters();
    PlanBlock(graph_.main);
  }

 private:
  // For a value that the block being planned defines. Its last reader in that block will free it.
  void AssignSlot(ValueId id) {
    graph_.values[id].slot = graph_.slot_count++;
    needs_last_reader_[id] = 1;
  }

  void CountReaders(const Block& block) {
    const auto count = [&](ValueId id) {
      graph_.values[id].readers = graph_.values[id].readers == 0 ? 1 : 2;
    };
    for (const Node& node : block.nodes) {
      for (size_t i = 0; i < node.inputs.size(); ++i) {
        if (node.inputs[i] != kNoValue && !node.op->input(i).is(InputSpec::kLayoutOnly))
          count(node.inputs[i]);
      }
      for (const Block& branch : node.branches) CountReaders(branch);
    }
    for (const ValueId id : block.results) count(id);
  }

  // Sets `writes_output` on each node whose result goes only to an output, directly or through views such as
  // Reshape. A failed run must leave `out` untouched. So with several outputs only scans and pads qualify,
  // since they cannot fail after another output has been written.
  void FindOutputWriters() {
    std::vector<uint8_t> is_output(graph_.values.size());
    for (const ValueId id : graph_.main.results) is_output[id] = 1;
    for (size_t i = graph_.main.nodes.size(); i-- > 0;) {
      Node& node = graph_.main.nodes[i];
      const Op& op = *node.op;
      if (op.is(Op::kBranches) || is_output[node.results[0]] == 0 ||
          graph_.values[node.results[0]].readers != 1)
        continue;
      node.writes_output =
          op.is_view() ? !node.inputs.empty() : op.stream != nullptr || graph_.outputs.size() == 1;
      if (op.is_view() && node.writes_output) is_output[node.inputs[0]] = 1;
    }
  }

  void PlanBlock(Block& block) {
    for (const Node& node : block.nodes) {
      for (const ValueId result : node.results) AssignSlot(result);
    }
    for (const ValueId result : block.results) needs_last_reader_[result] = 0;
    // Visit the nodes in the reverse of the order in which they run. Output writers run last.
    for (const bool output_writers : {true, false}) {
      for (size_t i = block.nodes.size(); i-- > 0;) {
        Node& node = block.nodes[i];
        if (node.writes_output != output_writers) continue;
        ForEachRead(node, [&](ValueId id) {
          if (std::exchange(needs_last_reader_[id], 0) != 0) node.last_reads.push_back(id);
        });
      }
    }
    // The If itself is the last reader of whatever its branches read from this block.
    for (Node& node : block.nodes) {
      for (Block& branch : node.branches) PlanBlock(branch);
    }
  }

  Graph& graph_;
  std::vector<uint8_t> needs_last_reader_;
};

}  // namespace

void Plan(Graph& graph) { Planner(graph).PlanMain(); }

}  // namespace scanpad
