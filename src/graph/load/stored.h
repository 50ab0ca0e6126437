// The tensors that a file stores: initializers and attributes.
#pragma once

#include <string>
#include <vector>

#include "graph/ir/graph.h"
#include "host/host.h"

namespace scanpad {

enum class Use : uint8_t { kUnused, kLayout, kElements };

// For each ValueId of a stored tensor: whether the graph needs its elements, only its type and dims, or
// nothing.
std::vector<Use> FindUses(Graph& graph);

// Prefixes a failure's message with the name of `value`.
Status InTensor(const Value& value, Status status);

// Lists in `constants` the stored values whose elements a run needs. Also sets the type and dims of every
// stored value that is used.
Status FindConstants(Graph& graph, std::vector<ValueId>& constants);

// `ranges` receives the external data of `constants`, as JSON.
Status ListExternal(const Graph& graph, const std::vector<ValueId>& constants, std::string& ranges);

// Sets the elements of `constants`. Range i of ListExternal must be in the host's array i + 1.
Status ReadConstants(Host& host, const std::vector<ValueId>& constants, Graph& graph);

}  // namespace scanpad
