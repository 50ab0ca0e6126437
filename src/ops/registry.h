// Every operator that scanpad runs, by name and opset.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ops/op.h"

namespace scanpad {

std::vector<const Op*> AllOps();

// An operator of the standard domain, or null.
const Op* FindOp(std::string_view name);

// The newest version that is not above `opset`, or null.
const Version* VersionAt(const Op& op, int64_t opset);

}  // namespace scanpad
