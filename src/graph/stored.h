// The tensors that a file stores: initializers and attributes.
#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"
#include "stream/host.h"

namespace scanpad {

enum class Use : uint8_t { kUnused, kLayout, kElements };

// For each value, how much of it is needed if it is stored.
std::vector<Use> FindUses(Graph& graph);

// Puts a value's name before a failure.
Status InTensor(const Value& value, Status status);

// The stored values whose elements a run needs. It sets the layout of every one that is read.
Status FindConstants(Graph& graph, std::vector<ValueId>& constants);

// `ranges` receives their external data, as JSON.
Status ListExternal(const Graph& graph, const std::vector<ValueId>& constants, std::string& ranges);

// Sets their elements. Range i is in the host's array i + 1.
Status ReadConstants(Host& host, const std::vector<ValueId>& constants, Graph& graph);

}  // namespace scanpad
