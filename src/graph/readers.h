// How often the elements of each value are read.
#pragma once

#include <cstdint>
#include <vector>

#include "graph/graph.h"

namespace scanpad {

// For each ValueId: 0, 1, or 2 for two or more. Add(x, x) counts twice, and being a block's result counts
// once. An input marked InputSpec::kLayoutOnly, such as that of Shape, does not count.
std::vector<uint8_t> CountReaders(const Graph& graph);

}  // namespace scanpad
