// Choosing what takes the place of a Pad or a scan.
#pragma once

#include "rewrite/builder.h"
#include "rewrite/without.h"
#include "stream/host.h"

namespace scanpad::rewrite {

// Folds the site's known operands, and replaces what `without` names. The result is right for every
// length of a dim that is not known. It fails, with the reason, if no such replacement exists.
Status Lower(Host& host, const Site& site, const Without& without, Replacement& replacement);

// Whether `without` names anything that a node of this operator could have.
bool MayConcern(const Without& without, Feature op);

// The two halves of Lower. `named` is what the site has of `without`, and a site with any is settled.
using Named = std::vector<Feature>;
Status LowerPad(Host& host, const Site& site, const Named& named, Builder& builder);
Status LowerScan(const Site& site, const Named& named, bool may_pad, Builder& builder);

inline bool Contains(const Named& named, Feature feature) {
  return std::ranges::find(named, feature) != named.end();
}

// The feature that is a mode. Constant mode is Pad itself.
Feature FeatureOf(PadMode mode);

}  // namespace scanpad::rewrite
