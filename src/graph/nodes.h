// Running the nodes of a graph, as far as that can be done before its outputs have a place.
#pragma once

#include "graph/slots.h"

namespace scanpad {

// With fewer elements, an expression is not worth setting up for a Concat, a stream or the host.
inline constexpr size_t kLeastStreamed = 256;

// Serves one run.
class NodeRunner {
 public:
  NodeRunner(const Graph& graph, Slots& slots, Host& host, bool fuses)
      : graph_(graph), slots_(slots), host_(host), fuses_(fuses) {}

  // Leaves each result as elements or as an expression, or for an output with the node that is to write it.
  Status RunBlock(const Block& block);

  // These two run a node that is inferred and has a stream, or for Compute a `run`. Compute writes into the
  // result's buffer, which it allocates unless there is one.
  void Stream(const Node& node, const Destination& to);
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
  Status Keep(const Node& node, ValueId id);

  const Graph& graph_;
  Slots& slots_;
  Host& host_;
  bool fuses_;
  size_t deferred_ = 0;
  // For the expressions around streams. Only one stream runs at a time.
  Buffer scratch_;
};

}  // namespace scanpad
