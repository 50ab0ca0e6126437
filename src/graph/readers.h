// Who reads the elements of each value.
#pragma once

#include <cstdint>
#include <vector>

#include "graph/graph.h"

namespace scanpad {

// By ValueId: 0, 1, or 2 for more. Each place among a node's inputs or a block's results counts, unless
// only the layout is read there.
std::vector<uint8_t> CountReaders(const Graph& graph);

}  // namespace scanpad
