#include "graph/load/stored.h"

#include <array>

#include "graph/ir/describe.h"
#include "host/transfer.h"
#include "onnx/tensor_data.h"

namespace scanpad {
namespace {

// The dense tensors that a stored one is made of: itself, or its sparse values and their indices.
struct Parts {
  std::array<const TensorProto*, 2> protos{};
  std::array<Tensor, 2> tensors;
  size_t count = 1;

  Status Find(const TensorProto& stored) {
    protos = {stored.sparse_values ? stored.sparse_values.get() : &stored, stored.sparse_indices.get()};
    SCANPAD_TRY(ReadLayout(*protos[0], tensors[0]));
    if (protos[1] == nullptr || tensors[0].count() == 0) return {};
    count = 2;
    return ReadLayout(*protos[1], tensors[1]);
  }
};

Status ListRanges(const Value& value, uint64_t& total, std::string& ranges) {
  Parts parts;
  SCANPAD_TRY(parts.Find(*value.stored));
  for (size_t i = 0; i < parts.count; ++i) {
    if (!parts.protos[i]->external) continue;
    ExternalRange range;
    SCANPAD_TRY(ReadExternalRange(*parts.protos[i], parts.tensors[i], range));
    total += range.length;
    AppendRange(ranges, value.name, range);
  }
  return {};
}

// `array` is the number of the last host array that was read. Each external range advances it.
Status ReadConstant(Host& host, uint32_t& array, StringPool& strings, Value& value) {
  if (!value.stored->has_external_part()) return ReadElements(*value.stored, strings, value.tensor);
  if (value.stored->external) return FetchCopy(host, {++array, 0}, value.tensor);
  Parts parts;
  SCANPAD_TRY(parts.Find(*value.stored));
  for (size_t i = 0; i < parts.count; ++i) {
    SCANPAD_TRY(parts.protos[i]->external ? FetchCopy(host, {++array, 0}, parts.tensors[i])
                                          : ReadElements(*parts.protos[i], strings, parts.tensors[i]));
  }
  return Densify(parts.tensors[0], parts.tensors[1], value.tensor);
}

}  // namespace

std::vector<Use> FindUses(Graph& graph) {
  std::vector<Use> uses(graph.values.size(), Use::kUnused);
  const auto use = [&](ValueId id, Use how) {
    if (id != kNoValue && graph.values[id].origin == Value::Origin::kStored && uses[id] < how) uses[id] = how;
  };
  std::vector<Node*> nodes;
  ListNodes(graph.main, nodes);
  for (const Node* node : nodes) {
    const bool reads_layout_only = node->op == nullptr || node->op->inputs[0].is(InputSpec::kLayoutOnly);
    for (const ValueId input : node->inputs) use(input, reads_layout_only ? Use::kLayout : Use::kElements);
    for (const ValueId attribute : node->attributes) use(attribute, Use::kElements);
    for (const Block& branch : node->branches) {
      for (const ValueId result : branch.results) use(result, Use::kElements);
    }
  }
  for (const ValueId result : graph.main.results) use(result, Use::kElements);
  for (const GraphInput& input : graph.inputs) use(input.fallback, Use::kElements);
  return uses;
}

Status InTensor(const Value& value, Status status) {
  return status.ok() ? std::move(status) : status.In(Format("tensor {}", Quoted{value.name}));
}

Status FindConstants(Graph& graph, std::vector<ValueId>& constants) {
  const std::vector<Use> uses = FindUses(graph);
  for (ValueId id = 0; id < uses.size(); ++id) {
    Value& value = graph.values[id];
    if (uses[id] != Use::kUnused) SCANPAD_TRY(InTensor(value, ReadLayout(*value.stored, value.tensor)));
    if (uses[id] == Use::kElements) constants.push_back(id);
  }
  return {};
}

Status ListExternal(const Graph& graph, const std::vector<ValueId>& constants, std::string& ranges) {
  uint64_t total = 0;
  ranges = "[";
  for (const ValueId id : constants) {
    const Value& value = graph.values[id];
    if (value.stored->has_external_part()) SCANPAD_TRY(InTensor(value, ListRanges(value, total, ranges)));
  }
  ranges += ']';
  return MemoryLimit::Check(total).In("the external data");
}

Status ReadConstants(Host& host, const std::vector<ValueId>& constants, Graph& graph) {
  uint32_t array = 0;
  for (const ValueId id : constants)
    SCANPAD_TRY(InTensor(graph.values[id], ReadConstant(host, array, graph.strings, graph.values[id])));
  return {};
}

}  // namespace scanpad
