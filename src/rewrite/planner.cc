#include "rewrite/planner.h"

#include "rewrite/lower.h"
#include "rewrite/probes.h"

namespace scanpad::rewrite {
namespace {

// Once replacements have taken this much, further borders are expanded when the model runs.
constexpr uint64_t kMostForStoredBorders = uint64_t{32} << 20;
constexpr uint64_t kBytesPerItem = 128;

}  // namespace

Status Planner::Plan(const Node& node, Site site, Replacement& replacement) {
  site.stores_borders = spent_ < kMostForStoredBorders;
  SCANPAD_TRY(Lower(host_, site, without_, replacement));
  spent_ += kBytesPerItem * (replacement.steps.size() + replacement.constants.size());
  for (const Constant& constant : replacement.constants) spent_ += constant.message.size();
  // With pads, an axis or a rank that only a run will show, there is nothing to try it on. Then it
  // is the same node with an operand stored, or a Pad of zeros that goes.
  return replacement.description.empty() || !site.settled() ? Status() : Check(node, site, replacement);
}

// For large data, what is tried is the replacement that the same node would get for shorter axes.
Status Planner::Check(const Node& node, const Site& site, const Replacement& replacement) {
  Site shortened = Shortened(site);
  if (shortened.dims == site.dims) return verifier_.Verify(node, site, replacement);
  shortened.stores_borders = !replacement.has("Expand") && !replacement.has("Pad");
  Replacement shorter;
  SCANPAD_TRY(Lower(host_, shortened, without_, shorter));
  return verifier_.Verify(node, shortened, shorter);
}

}  // namespace scanpad::rewrite
