#include "graph/phases.h"
#include "onnx/tensor_data.h"

namespace scanpad {
namespace {

// Inspection reads constants up to this size. A larger one is a weight, and steers nothing.
constexpr size_t kLargestInspected = size_t{16} << 10;

enum Use : uint8_t { kUnused, kLayout, kElements };

std::vector<uint8_t> FindUses(Graph& graph) {
  std::vector<uint8_t> uses(graph.values.size(), kUnused);
  const auto use = [&](ValueId id, Use how) {
    if (id != kNoValue && uses[id] < how) uses[id] = how;
  };
  std::vector<Node*> nodes;
  ListNodes(graph.main, nodes);
  for (const Node* node : nodes) {
    const bool measures = node->op == nullptr || node->op->inputs[0].is(InputSpec::kLayoutOnly);
    for (const ValueId input : node->inputs) use(input, measures ? kLayout : kElements);
    for (const ValueId attribute : node->attributes) use(attribute, kElements);
    for (const Block& branch : node->branches) {
      for (const ValueId result : branch.results) use(result, kElements);
    }
  }
  for (const ValueId result : graph.main.results) use(result, kElements);
  for (const GraphInput& input : graph.inputs) use(input.fallback, kElements);
  return uses;
}

}  // namespace

Status FindStored(Purpose purpose, Graph& graph, std::vector<ValueId>& needed) {
  const std::vector<uint8_t> uses = FindUses(graph);
  for (ValueId id = 0; id < uses.size(); ++id) {
    Value& value = graph.values[id];
    if (uses[id] == kUnused || value.origin != Value::Origin::kStored) continue;
    const Status status = ReadLayout(*value.stored, value.tensor);
    // A tensor that is past our limits does not make a model invalid.
    if (purpose == Purpose::kInspect && !status.ok() && status.code() != Code::kInvalidModel) {
      value.tensor = {};
      continue;
    }
    if (!status.ok()) return status.In(Format("tensor {}", Quoted{value.name}));
    const bool is_weight = value.stored->attribute_field == 0 &&
                           (value.stored->external || value.tensor.bytes() > kLargestInspected);
    if (uses[id] == kElements && (purpose != Purpose::kInspect || !is_weight)) needed.push_back(id);
  }
  return {};
}

}  // namespace scanpad
