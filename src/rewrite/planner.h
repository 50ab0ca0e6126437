// From one Pad or scan to a replacement that has passed its check.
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
  [[nodiscard]] uint64_t spent() const { return spent_; }

 private:
  Status Check(const Node& node, const Site& site, const Replacement& replacement);

  Host& host_;
  const Dataflow& dataflow_;
  const Restrictions& restrictions_;
  Verifier verifier_;
  uint64_t spent_ = 0;
};

}  // namespace scanpad::rewrite
