#include "rewrite/site/neighbours.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace scanpad::rewrite {
namespace {

// Concat and Max are what separators.h inserts. onnxruntime drops a Relu only before a Clip or a
// QuantizeLinear, which then does its work.
constexpr auto kAlwaysComputing = std::to_array<std::string_view>(
    {"BatchNormalization", "Concat", "Conv", "ConvTranspose", "Gemm", "InstanceNormalization", "LeakyRelu",
     "MatMul", "Max", "QuantizeLinear", "Relu", "Shape", "Sigmoid", "Size", "Softmax", "Tanh"});

bool IsStandard(const Node& node) { return node.callee == 0 && node.proto->domain.empty(); }

bool AnyMarked(const std::vector<ValueId>& ids, const std::vector<bool>& marks) {
  return std::ranges::any_of(ids, [&](ValueId id) { return id != kNoValue && marks[id]; });
}

void Mark(const std::vector<ValueId>& ids, std::vector<bool>& marks) {
  for (const ValueId id : ids) {
    if (id != kNoValue) marks[id] = true;
  }
}

// Whether `node` is a DequantizeLinear with one scale for the whole tensor, or with a scale that is not
// known.
bool DequantizesWithOneScale(const Graph& graph, const Node& node) {
  if (node.proto->op_type != "DequantizeLinear" || node.inputs.size() < 2 || node.inputs[1] == kNoValue)
    return false;
  const Tensor& scale = graph.values[node.inputs[1]].tensor;
  return !scale.has_elements() || scale.count() == 1;
}

}  // namespace

bool KeepsApart(std::string_view op_type) {
  return std::ranges::find(kAlwaysComputing, op_type) != kAlwaysComputing.end();
}

bool KeepsApart(const Node& node) { return IsStandard(node) && KeepsApart(node.proto->op_type); }

bool IsPool(const Node& node) {
  return IsStandard(node) && (node.proto->op_type == "MaxPool" || node.proto->op_type == "AveragePool");
}

Neighbours::Neighbours(const Graph& graph)
    : may_feed_pool_(graph.values.size()), may_be_dequantized_(graph.values.size()) {
  TracePools(graph.main);
  TraceDequantized(graph, graph.main);
}

void Neighbours::TracePools(const Block& block) {
  for (const Node& node : std::views::reverse(block.nodes)) {
    const bool feeds = IsPool(node) || (AnyMarked(node.results, may_feed_pool_) && !KeepsApart(node));
    if (feeds) Mark(node.inputs, may_feed_pool_);
    for (const Block& branch : node.branches) {
      if (feeds) Mark(branch.results, may_feed_pool_);
      TracePools(branch);
    }
  }
}

void Neighbours::TraceDequantized(const Graph& graph, const Block& block) {
  for (const Node& node : block.nodes) {
    bool follows = AnyMarked(node.inputs, may_be_dequantized_);
    for (const Block& branch : node.branches) {
      TraceDequantized(graph, branch);
      follows = follows || AnyMarked(branch.results, may_be_dequantized_);
    }
    if (DequantizesWithOneScale(graph, node) || (follows && !KeepsApart(node)))
      Mark(node.results, may_be_dequantized_);
  }
}

}  // namespace scanpad::rewrite
