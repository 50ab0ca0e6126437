// The tensors of one node, gathered for a call to its operator.
#pragma once

#include <vector>

#include "graph/ir/graph.h"

namespace scanpad {

// Reused from node to node, so that gathering seldom allocates.
class Operands {
 public:
  // `find` gives the tensor of a ValueId. The call is valid until the next Gather.
  template <class Find>
  Call Gather(const Graph& graph, const Node& node, const Find& find) {
    tensors_.clear();
    for (const ValueId id : node.inputs) tensors_.push_back(id == kNoValue ? nullptr : &find(id));
    for (const ValueId id : node.attributes)
      tensors_.push_back(id == kNoValue ? nullptr : &graph.values[id].tensor);
    const std::span<const Tensor* const> all(tensors_);
    return {*node.op,      *node.version,   all.first(node.inputs.size()), all.subspan(node.inputs.size()),
            graph.strings, graph.sequential};
  }

  void Replace(size_t input, const Tensor& tensor) { tensors_[input] = &tensor; }

 private:
  std::vector<const Tensor*> tensors_;
};

}  // namespace scanpad
