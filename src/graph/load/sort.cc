#include "graph/load/phases.h"

namespace scanpad {
namespace {

using Origin = Value::Origin;

// A topological sort by depth-first search. It has its own stack, since recursion would overflow on a long
// chain.
class Sorter {
 public:
  Sorter(Graph& graph, Keep keep, std::vector<uint8_t>& read) : graph_(graph), keep_(keep), read_(read) {}

  Status Sort(Block& block) {
    std::vector<uint8_t> states(block.nodes.size(), kUnneeded);
    SCANPAD_TRY(FindNeeded(block, states));
    std::vector<uint32_t> order;
    for (uint32_t i = 0; i < states.size(); ++i) SCANPAD_TRY(Emit(block, i, states, order));
    std::vector<Node> sorted(order.size());
    for (size_t i = 0; i < order.size(); ++i) sorted[i] = std::move(block.nodes[order[i]]);
    block.nodes.swap(sorted);
    return {};
  }

 private:
  enum State : uint8_t { kUnneeded, kNeeded, kVisiting, kEmitted };

  [[nodiscard]] bool IsResultIn(const Block& block, ValueId id) const {
    return graph_.values[id].origin == Origin::kComputed && graph_.values[id].scope == block.scope;
  }

  Status FindNeeded(Block& block, std::vector<uint8_t>& states) {
    std::vector<uint32_t> pending;
    ValueId undefined = kNoValue;
    const auto need = [&](uint32_t index) {
      if (std::exchange(states[index], kNeeded) == kUnneeded) pending.push_back(index);
    };
    const auto read = [&](ValueId id) {
      read_[id] = 1;
      if (graph_.values[id].origin == Origin::kUndefined) undefined = id;
      if (IsResultIn(block, id)) need(graph_.values[id].producer);
    };
    for (const ValueId result : block.results) read(result);
    if (undefined != kNoValue)
      return InvalidModel("nothing defines the output {}", Quoted{graph_.values[undefined].name});
    for (uint32_t i = 0; keep_ == Keep::kAll && i < states.size(); ++i) need(i);
    while (!pending.empty()) {
      Node& node = block.nodes[pending.back()];
      pending.pop_back();
      for (Block& branch : node.branches) SCANPAD_TRY(Sort(branch));
      ForEachRead(node, read);
      if (undefined == kNoValue) continue;
      return InvalidModel("{} reads {}, which nothing defines", Label(graph_, node),
                          Quoted{graph_.values[undefined].name});
    }
    return {};
  }

  // If the node `root` is needed, appends it to `order`, after the nodes that it depends on.
  Status Emit(const Block& block, uint32_t root, std::vector<uint8_t>& states, std::vector<uint32_t>& order) {
    stack_.push_back(root);
    while (!stack_.empty()) {
      const uint32_t index = stack_.back();
      if (states[index] != kNeeded) {
        if (states[index] == kVisiting) {
          order.push_back(index);
          states[index] = kEmitted;
        }
        stack_.pop_back();
        continue;
      }
      states[index] = kVisiting;
      ValueId cyclic = kNoValue;
      ForEachRead(block.nodes[index], [&](ValueId id) {
        if (!IsResultIn(block, id)) return;
        const uint32_t producer = graph_.values[id].producer;
        if (states[producer] == kVisiting) cyclic = id;
        if (states[producer] == kNeeded) stack_.push_back(producer);
      });
      if (cyclic == kNoValue) continue;
      return InvalidModel("the graph has a cycle: {} reads {}, which depends on its own output",
                          Label(graph_, block.nodes[index]), Quoted{graph_.values[cyclic].name});
    }
    return {};
  }

  Graph& graph_;
  Keep keep_;
  std::vector<uint8_t>& read_;
  std::vector<uint32_t> stack_;
};

}  // namespace

Status Sort(Keep keep, Graph& graph, std::vector<uint8_t>& read) {
  read.assign(graph.values.size(), 0);
  return Sorter(graph, keep, read).Sort(graph.main);
}

}  // namespace scanpad
