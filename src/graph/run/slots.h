// The storage for a graph's values while it runs. A model keeps it between runs, so that a small run seldom
// allocates, and so that shape arithmetic is cached until a feed's type or dims change.
#pragma once

#include <cstdint>
#include <vector>

#include "graph/ir/graph.h"
#include "graph/ir/operands.h"
#include "ops/lazy/expr.h"

namespace scanpad {

// One value. A feed stays in the host's array until an operator needs it in wasm memory. A result with only
// one reader may stay an expression, which that reader takes over.
struct Slot : LazyTensor {
  // For a graph output that is not computed yet: the node that will compute it once it has a destination.
  const Node* writer = nullptr;
  // This value's type and dims depend only on the feeds' types and dims. That is true of Neg(x), and false of
  // Reshape(x, shape) when `shape` is a feed.
  bool has_cacheable_layout = false;
  // Its elements too depend only on the feeds' types and dims. That is true of Shape(x), and false of Neg(x).
  bool is_cacheable = false;
  // Its elements are kept from an earlier run, so its node is skipped.
  bool is_cached = false;

  // Frees the elements, unless `is_cached`. The type and dims stay.
  void Release();
};

class Slots {
 public:
  explicit Slots(const Graph& graph);

  // Null for a constant, or an input that is absent.
  Slot* SlotOf(ValueId id) {
    return id == kNoValue || graph_.values[id].slot == kNoSlot ? nullptr : &all_[graph_.values[id].slot];
  }
  const Tensor& TensorOf(ValueId id) {
    const Value& value = graph_.values[id];
    return value.slot != kNoSlot ? all_[value.slot].tensor : value.tensor;
  }
  // The result of CallOf or LazyInputsOf is valid until that method is called again.
  Call CallOf(const Node& node);
  std::span<LazyTensor* const> LazyInputsOf(const Node& node);

  // Whether these slots are few enough for the model to keep between runs.
  [[nodiscard]] bool persistent() const { return all_.size() + graph_.outputs.size() <= 1024; }

  // Gives `to` the elements of the value `id`, in whichever form they are. An expression is moved.
  void Forward(ValueId id, Slot& to);
  // Sets a feed's type and dims, and clears the cache if they differ from the last run's.
  void SetFeedLayout(Slot& feed, DType type, DimsView dims);
  // Keeps the elements of `slot` for later runs, if it `is_cacheable` and is small.
  void Cache(Slot& slot);
  // Ends a run.
  void ReleaseAll();

 private:
  void ClearCache();

  const Graph& graph_;
  std::vector<Slot> all_;
  bool has_cached_ = false;
  Operands operands_;
  std::vector<LazyTensor*> lazy_inputs_;
};

}  // namespace scanpad
