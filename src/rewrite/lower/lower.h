// Choosing what takes the place of a Pad or a scan.
#pragma once

#include <algorithm>

#include "host/host.h"
#include "rewrite/lower/builder.h"
#include "rewrite/site/targets.h"

namespace scanpad::rewrite {

using Features = std::vector<Feature>;

inline bool Contains(const Features& features, Feature feature) {
  return std::ranges::find(features, feature) != features.end();
}

inline bool DropsAxes(const Features& removed) {
  return Contains(removed, Feature::kAxesInput) || Contains(removed, Feature::kAxesBesideTranspose);
}

// The features that `site` has and that a replacement must remove.
Features FindForbidden(const Site& site, const Restrictions& restrictions);

// Whether `without` names anything that a node of this operator could have.
bool MayConcern(const FeatureSet& without, Feature op);

// Stores the site's known operands as constants, and replaces what is forbidden. The result is right for
// every length of a dim that is not known. It fails, with the reason, if no such replacement exists.
Status Lower(Host& host, const Site& site, const Restrictions& restrictions, Replacement& replacement);

// The parts of Lower for each operator. `removed` lists the features to do without.
Status LowerPad(Host& host, const Site& site, const Features& removed, Builder& builder);
Status LowerScan(const Site& site, const Features& removed, Builder& builder);

}  // namespace scanpad::rewrite
