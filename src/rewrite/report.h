// What the caller is told: the changes, or why there are none.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_set>
#include <vector>

#include "graph/graph.h"

namespace scanpad::rewrite {

struct Change {
  const NodeProto* node;
  // Empty for a node of the model's own graphs.
  std::string function;
  std::string description;
  // How many other nodes it left unread.
  uint32_t removed = 0;
};

// A list of {name, opType, description}, as js/rewrite.ts declares it.
std::string ChangesAsJson(const std::vector<Change>& changes);

class Refusals {
 public:
  // Nodes come last to first. `function` is empty outside one.
  void Add(const NodeProto& node, std::string_view function, const std::string& reason, bool dims_may_help);

  // One failure that lists them all, or success if there are none.
  [[nodiscard]] Status status(const Graph& graph) const;

 private:
  std::unordered_set<std::string, NameHash> seen_;
  std::vector<const std::string*> lines_;
  bool dims_may_help_ = false;
};

}  // namespace scanpad::rewrite
