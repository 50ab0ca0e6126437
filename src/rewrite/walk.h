// Visiting every node of a model, and deciding what becomes of it.
#pragma once

#include <vector>

#include "graph/graph.h"
#include "rewrite/report.h"
#include "rewrite/splice.h"
#include "rewrite/without.h"
#include "stream/host.h"

namespace scanpad::rewrite {

// `graph` is the analysis of `model`. `edits` are of the whole file, and `changes` are in its order.
Status EditNodes(Host& host, const ModelProto& model, Graph& graph, const Without& without, Edits& edits,
                 std::vector<Change>& changes);

}  // namespace scanpad::rewrite
