// From one Pad or scan to a replacement that has passed its check.
#pragma once

#include "graph/graph.h"
#include "rewrite/verify.h"
#include "rewrite/without.h"

namespace scanpad::rewrite {

class Planner {
 public:
  Planner(Host& host, const Graph& graph, const Without& without)
      : host_(host), without_(without), verifier_(host, graph) {}

  // Leaves the description empty if the node can stay as it is. A failure says why it can neither
  // stay nor be replaced.
  Status Plan(const Node& node, Site site, Replacement& replacement);

  // About how much memory the replacements have taken so far.
  [[nodiscard]] uint64_t spent() const { return spent_; }

 private:
  Status Check(const Node& node, const Site& site, const Replacement& replacement);

  Host& host_;
  const Without& without_;
  Verifier verifier_;
  uint64_t spent_ = 0;
};

}  // namespace scanpad::rewrite
