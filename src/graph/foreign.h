// Shapes through the common operators that scanpad does not run, so that inspection can report the
// Pads and scans that come after them.
#pragma once

#include "graph/graph.h"

namespace scanpad {

// Sets what follows of the layout of the node's first result. It assumes that the node is valid,
// and leaves unknown whatever does not add up.
void InferForeign(const Node& node, Graph& graph);

}  // namespace scanpad
