#include "rewrite/planner.h"

#include "rewrite/lower/lower.h"
#include "rewrite/lower/quantized.h"
#include "rewrite/lower/separators.h"
#include "rewrite/verify/probes.h"

namespace scanpad::rewrite {
namespace {

// Once replacements have taken this many bytes, further borders are not stored, but made by Expand in each
// run.
constexpr uint64_t kMaxBytesForStoredBorders = uint64_t{32} << 20;
// An estimate of the memory of one step or constant, without the constant's elements.
constexpr uint64_t kBytesPerItem = 128;

}  // namespace

Status Planner::Plan(const Node& node, Site site, Replacement& replacement) {
  site.stores_borders = added_bytes_ < kMaxBytesForStoredBorders;
  SCANPAD_TRY(Lower(host_, site, restrictions_, replacement));
  added_bytes_ += kBytesPerItem * (replacement.steps.size() + replacement.constants.size());
  for (const Constant& constant : replacement.constants) added_bytes_ += constant.message.size();
  if (replacement.description.empty() && replacement.steps.empty()) return {};
  // If only a run will show the pads, the axis or the rank, there is nothing to try the replacement on.
  // It is then the same operator with other operands, or nothing in place of a Pad of zeros.
  if (site.is_static()) SCANPAD_TRY(Check(node, site, replacement));
  // Separators and quantization are added after Check. It compares bits, and a Max may change those of a NaN.
  // It also runs the replacement in scanpad, which has no QuantizeLinear.
  AddSeparators(dataflow_, node, site, restrictions_, replacement);
  return KeepQuantized(dataflow_, node, site, replacement);
}

// Large data would take too long, so Check then tries the replacement that the same node would get for
// shorter axes.
Status Planner::Check(const Node& node, const Site& site, const Replacement& replacement) {
  Site shortened = Shortened(site);
  if (shortened.dims == site.dims) return verifier_.Verify(node, site, replacement);
  shortened.stores_borders = !replacement.has("Expand") && !replacement.has("Pad");
  Replacement shorter;
  SCANPAD_TRY(Lower(host_, shortened, restrictions_, shorter));
  return verifier_.Verify(node, shortened, shorter);
}

}  // namespace scanpad::rewrite
