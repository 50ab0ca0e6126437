// A model's own functions: which one a node calls, and how far their calls may expand.
#pragma once

#include <string>
#include <vector>

#include "graph/ir/graph.h"

namespace scanpad {

// The version of the standard domain among `opsets`, or `fallback`.
int64_t StandardOpset(const std::vector<OpsetProto>& opsets, int64_t fallback);

class Functions {
 public:
  explicit Functions(const ModelProto& model);

  // The function that `node` calls, or null. A function cannot replace an operator of the registry.
  [[nodiscard]] const FunctionProto* CalledBy(const NodeProto& node) const;

  // Thirty functions that each call the next one twice expand to a billion nodes. So each call is charged for
  // the bytes of the file that it repeats, and for the nodes and values that it adds. ChargeBytes, ChargeBody
  // and ChargeItems fail once the total passes the limit.
  Status ChargeBytes(uint64_t bytes);
  Status ChargeBody(const GraphProto& body);
  Status ChargeItems(uint64_t count, uint64_t other_bytes);

 private:
  const ModelProto& model_;
  std::vector<std::string> keys_;
  NameMap indices_;
  uint64_t expansion_ = 0;
};

}  // namespace scanpad
