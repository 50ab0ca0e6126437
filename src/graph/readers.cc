#include "graph/readers.h"

namespace scanpad {
namespace {

void CountIn(const Block& block, std::vector<uint8_t>& readers) {
  const auto count = [&](ValueId id) { readers[id] = readers[id] == 0 ? 1 : 2; };
  for (const Node& node : block.nodes) {
    for (size_t i = 0; i < node.inputs.size(); ++i) {
      if (node.inputs[i] != kNoValue && !node.op->input(i).is(InputSpec::kLayoutOnly)) count(node.inputs[i]);
    }
    for (const Block& branch : node.branches) CountIn(branch, readers);
  }
  for (const ValueId id : block.results) count(id);
}

}  // namespace

std::vector<uint8_t> CountReaders(const Graph& graph) {
  std::vector<uint8_t> readers(graph.values.size());
  CountIn(graph.main, readers);
  return readers;
}

}  // namespace scanpad
