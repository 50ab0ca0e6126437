// A model's own functions: which one a node calls, and how far their calls may expand.
#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"

namespace scanpad {

// The version of the standard domain among `opsets`, or `fallback`.
int64_t StandardOpset(const std::vector<OpsetProto>& opsets, int64_t fallback);

class Functions {
 public:
  explicit Functions(const ModelProto& model);

  // Null if the node is no call. An operator of the registry is not replaced by a function.
  [[nodiscard]] const FunctionProto* CalledBy(const NodeProto& node) const;

  // Thirty functions that each call the next one twice expand to a billion nodes. So each call
  // pays for the bytes of the file that it repeats, and for the nodes and values that it adds.
  Status Repeat(uint64_t bytes);
  Status Add(const GraphProto& body);
  Status AddItems(uint64_t count, uint64_t other_bytes);

 private:
  const ModelProto& model_;
  std::vector<std::string> keys_;
  NameMap indices_;
  uint64_t expansion_ = 0;
};

}  // namespace scanpad
