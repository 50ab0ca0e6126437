// The values of a run. They serve one run after another, so that a small run seldom allocates, and
// shape arithmetic is done again only when the feeds' dims change.
#pragma once

#include <cstdint>
#include <vector>

#include "graph/graph.h"
#include "graph/operands.h"
#include "lazy/expr.h"

namespace scanpad {

// A feed stays in the host's array until something needs it here, and a result that has one reader may
// stay an expression for that reader to take over.
struct Slot : LazyTensor {
  // For an output: the node that has yet to compute it.
  const Node* writer = nullptr;
  // The feeds' types and dims decide its own; with `is_steady`, its elements too.
  bool has_steady_layout = false;
  bool is_steady = false;
  // It keeps its elements from run to run.
  bool is_remembered = false;

  // Lets go of the elements, unless they are remembered. The type and dims stay.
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
  // These two are valid until they are called again.
  Call CallOf(const Node& node);
  std::span<LazyTensor* const> LazyInputsOf(const Node& node);

  // Whether these slots are few enough for the model to keep between runs.
  [[nodiscard]] bool persistent() const { return all_.size() + graph_.outputs.size() <= 1024; }
  [[nodiscard]] bool IsShared(ValueId id) const { return readers_[id] > 1; }

  // Gives `to` the elements of a value, in whatever form they have. An expression is taken over.
  void PassOn(ValueId id, Slot& to);
  // Gives a feed its type and dims, and forgets all that is remembered if they are new.
  void SetFeedLayout(Slot& feed, DType type, DimsView dims);
  // Keeps a result for later runs, if it is steady and small.
  void Remember(Slot& slot);
  // Ends a run.
  void ReleaseAll();

 private:
  void Forget();

  const Graph& graph_;
  std::vector<uint8_t> readers_;
  std::vector<Slot> all_;
  bool remembers_ = false;
  Operands operands_;
  std::vector<LazyTensor*> lazy_inputs_;
};

}  // namespace scanpad
