#include "rewrite/problems.h"

#include "graph/ir/json.h"
#include "rewrite/report.h"
#include "rewrite/site/site.h"

namespace scanpad::rewrite {
namespace {

// The features that `node` has and `target` lacks.
std::vector<Feature> FindLacks(const Dataflow& dataflow, const Node& node, const Target& target) {
  if (target.lacks(Feature::kBackwardSlice) && IsBackwardSlice(dataflow.graph(), node))
    return {Feature::kBackwardSlice};
  std::vector<Feature> lacks;
  Site site;
  if (node.callee != 0 || !SiteOp(*node.proto) || !ReadSite(dataflow, node, site).ok()) return lacks;
  for (const Fact& fact : target.facts) {
    if (site.Has(fact.lacks)) lacks.push_back(fact.lacks);
  }
  return lacks;
}

}  // namespace

std::string ListProblems(const Dataflow& dataflow, const Target& target) {
  std::string json = "[";
  for (const Node* node : dataflow.nodes()) {
    std::string description;
    for (const Feature feature : FindLacks(dataflow, *node, target))
      Append(description, "{}{}", description.empty() ? "" : "; ", DescribeLack(target, feature));
    if (description.empty()) continue;
    OpenEntry(*node->proto, description, json);
    json += '}';
  }
  return json += ']';
}

std::string DescribeLack(const Target& target, Feature feature) {
  constexpr std::array kVerbs = {"rejects", "may reject", "miscomputes", "may miscompute",
                                 "falls back to the CPU for"};
  const Fact& fact = *std::ranges::find(target.facts, feature, &Fact::lacks);
  return Format("{} {} {} ({})", target.version, kVerbs[static_cast<size_t>(fact.effect)], NameOf(feature),
                fact.source);
}

}  // namespace scanpad::rewrite
