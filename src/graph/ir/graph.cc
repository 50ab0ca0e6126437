#include "graph/ir/graph.h"

namespace scanpad {

// The name as a polynomial, evaluated at the secret modulo a prime.
size_t NameHash::operator()(std::string_view name) const {
  constexpr uint64_t kPrime = (uint64_t{1} << 31) - 1;
  uint64_t hash = 1;
  for (const char character : name) {
    hash = hash * (secret & kPrime) + static_cast<uint8_t>(character);
    hash = (hash & kPrime) + (hash >> 31);
    hash = (hash & kPrime) + (hash >> 31);
  }
  return static_cast<size_t>(hash);
}

ValueId Graph::AddValue(std::string_view name, Value::Origin origin, uint32_t scope) {
  Value& value = values.emplace_back();
  value.name = name;
  value.origin = origin;
  value.scope = scope;
  return static_cast<ValueId>(values.size() - 1);
}

void ListNodes(Block& block, std::vector<Node*>& nodes) {
  for (Node& node : block.nodes) {
    nodes.push_back(&node);
    for (Block& branch : node.branches) ListNodes(branch, nodes);
  }
}

std::string FullOpType(const NodeProto& proto) {
  return Format("{}{}{}", proto.domain, proto.domain.empty() ? "" : ".", proto.op_type);
}

std::string Selector(const Value& value) { return Format("{}@{}", value.name, value.frame); }

std::string_view OwnerName(const Frame& frame) {
  return frame.owner->name.empty() && !frame.owner->outputs.empty() ? frame.owner->outputs[0]
                                                                    : frame.owner->name;
}

std::string FrameLabel(const Frame& frame) {
  return Format("the {} of {} node {}", Quoted{frame.function != nullptr ? "body" : frame.attribute},
                Quoted{FullOpType(*frame.owner)}, Quoted{OwnerName(frame)});
}

std::string Label(const Graph& graph, const Node& node) {
  const std::string type = node.op != nullptr ? node.op->name : Format("{}", Quoted{FullOpType(*node.proto)});
  if (!node.name.empty()) return Format("{} node {}", type, Quoted{node.name});
  const bool has_name = !node.results.empty() && !graph.values[node.results[0]].name.empty();
  return has_name ? Format("{} node with output {}", type, Quoted{graph.values[node.results[0]].name})
                  : type + " node";
}

std::string SymbolicName(const Graph& graph, int64_t dim) {
  const std::string& symbol = graph.symbols[static_cast<size_t>(SymbolOf(dim))];
  const int64_t offset = OffsetOf(dim);
  return offset == 0 ? symbol
                     : Format("{} {} {}", symbol, offset > 0 ? "+" : "-", offset > 0 ? offset : -offset);
}

std::string LayoutText(const Graph& graph, const Tensor& tensor) {
  std::string dims;
  for (const int64_t dim : tensor.dims) {
    AppendListed(dims, IsKnown(dim) ? Format("{}", dim) : Format("{}", Quoted{SymbolicName(graph, dim)}));
  }
  const char* const type = tensor.type == DType::kUnknown ? "any type" : NameOf(tensor.type);
  return tensor.ranked ? Format("{} [{}]", type, dims) : Format("{} of any shape", type);
}

bool Fits(const Tensor& tensor, const Tensor& expected) {
  if (tensor.type != expected.type && tensor.type != DType::kUnknown && expected.type != DType::kUnknown)
    return false;
  if (!tensor.ranked || !expected.ranked) return true;
  if (tensor.rank() != expected.rank()) return false;
  for (size_t axis = 0; axis < tensor.rank(); ++axis) {
    if (IsKnown(tensor.dims[axis]) && IsKnown(expected.dims[axis]) &&
        tensor.dims[axis] != expected.dims[axis])
      return false;
  }
  return true;
}

}  // namespace scanpad
