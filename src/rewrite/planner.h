// Builds the replacement of one Pad, scan or flip, and checks that it gives the node's results.
#pragma once

#include "rewrite/site/dataflow.h"
#include "rewrite/site/targets.h"
#include "rewrite/verify/verify.h"

namespace scanpad::rewrite {

class Planner {
 public:
  Planner(Host& host, const Dataflow& dataflow, const Restrictions& restrictions)
      : host_(host), dataflow_(dataflow), restrictions_(restrictions), verifier_(host, dataflow.graph()) {}

  // Leaves the description empty if the node can stay as it is. A failure says why it can neither
  // stay nor be replaced.
  Status Plan(const Node& node, Site site, Replacement& replacement);

  // About how much memory the replacements have taken so far.
  [[nodiscard]] uint64_t added_bytes() const { return added_bytes_; }

 private:
  Status Check(const Node& node, const Site& site, const Replacement& replacement);

  Host& host_;
  const Dataflow& dataflow_;
  const Restrictions& restrictions_;
  Verifier verifier_;
  uint64_t added_bytes_ = 0;
};

}  // namespace scanpad::rewrite
