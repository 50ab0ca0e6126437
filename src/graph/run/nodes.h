// Running a graph's nodes. Those that write an output are only prepared here, and Executor finishes them once
// the host has given the output a destination.
#pragma once

#include "graph/run/slots.h"

namespace scanpad {

// Below this many elements, it is cheaper to materialize the input of a Concat, a scan or a pad, or an
// output, than to read it as an expression.
inline constexpr size_t kMinFusedElements = 256;

// Lives for one run. Without `fuses`, every intermediate result is materialized at once.
class NodeRunner {
 public:
  NodeRunner(const Graph& graph, Slots& slots, Host& host, bool fuses)
      : graph_(graph), slots_(slots), host_(host), fuses_(fuses) {}

  // Afterwards the Slot of each result of `block` has its elements, an `expr` or a `writer`.
  Status RunBlock(const Block& block);

  // Runs an inferred node that has an Op::stream, and writes its result to `to`.
  void Stream(const Node& node, const Destination& to);
  // Runs an inferred node that has an Op::stream or an Op::run, and writes its result to its Slot's buffer.
  // That is allocated unless it is already set.
  Status Compute(const Node& node);

 private:
  Slot* SlotOf(ValueId id) { return slots_.SlotOf(id); }
  const Tensor& TensorOf(ValueId id) { return slots_.TensorOf(id); }

  Status RunNode(const Node& node);
  Status RunIf(const Node& node);
  Status RunStream(const Node& node);
  Status MaterializeInputs(const Node& node, bool all);
  void ReuseInput(const Node& node, Tensor& result, size_t count);
  bool CanDefer(const Node& node, ValueId id, size_t count);
  Status DeferOrMaterialize(const Node& node, ValueId id);

  const Graph& graph_;
  Slots& slots_;
  Host& host_;
  bool fuses_;
  size_t deferred_ = 0;
  // The scratch of the expression that a scan or a pad reads as its input. Only one of them runs at a time.
  Buffer scratch_;
};

}  // namespace scanpad
