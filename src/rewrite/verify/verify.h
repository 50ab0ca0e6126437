// Running a replacement beside the node that it replaces.
#pragma once

#include <string>
#include <unordered_set>

#include "graph/ir/graph.h"
#include "host/host.h"
#include "rewrite/lower/replacement.h"
#include "rewrite/site/site.h"

namespace scanpad::rewrite {

class Verifier {
 public:
  Verifier(Host& host, const Graph& graph) : host_(host), graph_(graph) {}

  // Encodes the replacement as a model of the site's opset, loads that as any model is loaded, and
  // compares its results with those of `node` on generated data. It fails on any difference but the
  // sign of a zero in a scan. `site` is static, and its dims may be shorter than the node's.
  Status Verify(const Node& node, const Site& site, const Replacement& replacement);

 private:
  Host& host_;
  const Graph& graph_;
  // Networks repeat their blocks, and a trial that has passed need not run again.
  std::unordered_set<std::string, NameHash> passed_;
};

}  // namespace scanpad::rewrite
