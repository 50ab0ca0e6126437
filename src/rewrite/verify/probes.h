// The dims and the data on which a replacement is tried.
#pragma once

#include <vector>

#include "core/tensor.h"
#include "rewrite/site/site.h"

namespace scanpad::rewrite {

// The site with its long axes shortened, so that a trial takes milliseconds. Axes that the node
// leaves alone go first, since most replacements do not depend on them.
Site Shortened(const Site& site);

// The site's dims, with several choices for those that are unknown: too short for a border's first
// period, just long enough, and longer.
std::vector<Dims> ProbeDims(const Site& site);

// A generated string is only an id, of at least this value. It has no text.
inline constexpr uint32_t kFirstProbeString = 1U << 31;

class Generator {
 public:
  // AnyBits and ForScan allocate and fill the elements of `tensor`, whose type and dims must be set.
  Status AnyBits(Tensor& tensor);
  // Values whose scan is exact in every order of operations, so that no tolerance is needed.
  Status ForScan(Feature op, bool with_infinity, Tensor& tensor);

 private:
  uint32_t Next();

  uint64_t state_ = 0;
};

}  // namespace scanpad::rewrite
