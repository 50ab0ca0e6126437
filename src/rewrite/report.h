// What the caller is told: what changed and what is left, or why nothing was written.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_set>
#include <vector>

#include "graph/ir/graph.h"

namespace scanpad::rewrite {

struct Change {
  const NodeProto* node;
  // Empty for a node of the model's own graphs.
  std::string function;
  std::string description;
  // How many other nodes were removed because only this one read them.
  uint32_t removed = 0;
};

// A Pad or scan with an operand that is still computed at run time.
struct Remaining {
  const NodeProto* node;
  std::string description;
  // The tensors whose dims would resolve it.
  std::vector<ValueId> open_tensors;
};

struct Report {
  std::vector<Change> changes;
  std::vector<Remaining> remaining;
  std::vector<std::string> notes;

  // As js/rewrite/rewriter.ts declares it.
  [[nodiscard]] std::string ToJson(const Graph& graph) const;
};

// Starts an object in a JSON array, with the members name, opType and description. The caller closes it.
void OpenEntry(const NodeProto& node, std::string_view description, std::string& json);

// For messages: `Pad node "border" in function "Block"`. `function` is empty outside one.
std::string NodeLabel(const NodeProto& node, std::string_view function);

// The nodes that cannot be rewritten, each with its reason.
class Refusals {
 public:
  // Nodes must come last to first.
  void Add(const NodeProto& node, std::string_view function, const std::string& reason);

  // One failure that lists them all, or success if there are none.
  [[nodiscard]] Status status() const;

 private:
  std::unordered_set<std::string, NameHash> seen_;
  std::vector<const std::string*> lines_;
};

}  // namespace scanpad::rewrite
