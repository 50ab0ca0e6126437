#include "rewrite/pool_fusion.h"

#include <algorithm>

namespace scanpad::rewrite {
namespace {

constexpr int kMostNodesBetween = 8;

// Whether the optimiser may remove or move `node`, so that its neighbours meet.
bool MayVanish(const Graph& graph, const Node* node) {
  const auto is = [&](const char* op_type) { return IsOp(node, op_type); };
  if (std::ranges::any_of(std::array{"Cast", "Dropout", "Pad", "Transpose"}, is)) return true;
  // It removes x + 0 and x * 1.
  return std::ranges::any_of(std::array{"Add", "Sub", "Mul", "Div"}, is) &&
         std::ranges::any_of(node->inputs, [&](ValueId id) {
           return id != kNoValue && graph.values[id].is_constant() && graph.values[id].tensor.count() == 1;
         });
}

const Node* FindPool(const Dataflow& dataflow, const Node* node) {
  for (int between = 0; between <= kMostNodesBetween && !node->results.empty(); ++between) {
    const std::vector<const Node*>& readers = dataflow.ReadersOf(node->results[0]);
    if (readers.size() != 1) return nullptr;
    node = readers[0];
    if (IsOp(node, "MaxPool") || IsOp(node, "AveragePool")) return node;
    if (!MayVanish(dataflow.graph(), node)) return nullptr;
  }
  return nullptr;
}

int64_t Largest(const Dims& values) { return values.empty() ? 0 : std::ranges::max(values); }

}  // namespace

bool PoolFusionMayHarm(const Dataflow& dataflow, const Node& pad, int64_t widest) {
  const Node* const pool = FindPool(dataflow, &pad);
  if (pool == nullptr) return false;
  if (!IsKnown(widest) || Largest(IntsOf(*pool, "ceil_mode")) != 0) return true;
  const int64_t own_pads = Largest(IntsOf(*pool, "pads"));
  if (std::ranges::any_of(IntsOf(*pool, "kernel_shape"),
                          [&](int64_t size) { return widest >= size - own_pads; }))
    return true;
  // After a Relu no element is below zero, so ignoring the zeros changes no maximum.
  return IsOp(pool, "MaxPool") && !IsOp(dataflow.ProducerOf(pad.inputs[0]), "Relu");
}

}  // namespace scanpad::rewrite
