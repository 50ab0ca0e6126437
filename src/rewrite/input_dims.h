// Declaring the dims that a model was rewritten for.
#pragma once

#include "graph/graph.h"
#include "rewrite/splice.h"

namespace scanpad::rewrite {

// Writes each dim of an input that the analysis took as known, and that the file leaves open. That
// includes a dim which only shares its symbol with one that the caller gave.
void FixInputDims(const Graph& graph, Edits& edits);

}  // namespace scanpad::rewrite
