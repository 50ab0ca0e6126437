#include "graph/load/phases.h"

namespace scanpad {
namespace {

using Marks = std::vector<uint8_t>;

void MarkAll(const std::vector<ValueId>& ids, Marks& read) {
  for (const ValueId id : ids) {
    if (id != kNoValue) read[id] = 1;
  }
}

// Folds the nodes whose results are not `read`, and marks what the others read. It goes backwards, so that a
// node's readers are visited before the node.
void MarkNodes(Block& block, Marks& read) {
  for (size_t i = block.nodes.size(); i-- > 0;) {
    Node& node = block.nodes[i];
    if (node.taken != Node::kUndecided) MarkNodes(node.branches[node.taken], read);
    bool is_read = false;
    for (const ValueId result : node.results) is_read = is_read || read[result] != 0;
    node.folded = node.folded || !is_read;
    if (node.folded) continue;
    MarkAll(node.inputs, read);
    MarkAll(node.attributes, read);
    for (Block& branch : node.branches) {
      MarkAll(branch.results, read);
      MarkNodes(branch, read);
    }
  }
}

Marks MarkGraph(Graph& graph) {
  Marks read(graph.values.size());
  MarkAll(graph.main.results, read);
  MarkNodes(graph.main, read);
  return read;
}

void RemoveFolded(Block& block);

void MoveUnfolded(Block& block, std::vector<Node>& kept) {
  for (Node& node : block.nodes) {
    if (node.taken != Node::kUndecided) MoveUnfolded(node.branches[node.taken], kept);
    if (node.folded) continue;
    for (Block& branch : node.branches) RemoveFolded(branch);
    kept.push_back(std::move(node));
  }
}

void RemoveFolded(Block& block) {
  std::vector<Node> kept;
  MoveUnfolded(block, kept);
  block.nodes.swap(kept);
}

// Renames each computed output value after its output, for messages. If Neg gave "t", and a dropped Identity
// turned "t" into the output "y", then Neg's result is now called "y".
void NameAfterOutputs(Graph& graph) {
  Marks named(graph.values.size());
  for (const bool own_name : {true, false}) {
    for (size_t i = 0; i < graph.outputs.size(); ++i) {
      const ValueId id = graph.main.results[i];
      Value& value = graph.values[id];
      if (value.origin != Value::Origin::kComputed || named[id] != 0 ||
          (own_name && value.name != graph.outputs[i].name))
        continue;
      value.name = graph.outputs[i].name;
      named[id] = 1;
    }
  }
}

}  // namespace

void MarkUnread(Graph& graph) { MarkGraph(graph); }

void Drop(Graph& graph) {
  Marks read = MarkGraph(graph);
  RemoveFolded(graph.main);
  NameAfterOutputs(graph);
  for (const GraphInput& input : graph.inputs) {
    if (input.fallback != kNoValue) read[input.fallback] = 1;
  }
  for (ValueId id = 0; id < read.size(); ++id) {
    Tensor& tensor = graph.values[id].tensor;
    if (read[id] == 0 || tensor.partial) tensor.buffer = {};
  }
}

}  // namespace scanpad
