// All that can be known of a whole model without running it or reading its weights.
#pragma once

#include "graph/graph.h"
#include "graph/options.h"
#include "stream/host.h"

namespace scanpad {

// Gives an empty `graph` every node of the model, whether it can run or not, with types, dims and
// small constants as far as they follow from the file and `options.input_dims`. Nodes are marked as
// folded or unsupported, and none is dropped. The graph points into `proto`.
//
// Up to IR 3, an input with an initializer is a constant, since every initializer had to be one.
Status Analyse(Host& host, const ModelProto& proto, const LoadOptions& options, Graph& graph);

}  // namespace scanpad
