// The phases of loading, in the order in which Model runs them.
#pragma once

#include "graph/declarations.h"
#include "graph/graph.h"
#include "graph/options.h"

namespace scanpad {

// Turns names into values. A name that nothing defines is an error only if it is selected.
// `names` receives those of the main graph.
Status Link(const GraphProto& proto, Graph& graph, NameMap& names);

// Sets the inputs and outputs, keeps the nodes that the outputs need, and orders them so that each
// comes after what it reads.
Status Select(const GraphProto& proto, const NameMap& names, const LoadOptions& options, Graph& graph);

// Binds each node to a version of its operator, and checks its inputs and attributes against it.
Status Check(const ModelProto& proto, Purpose purpose, Graph& graph);

// The stored values whose elements are needed. It sets the layout of every one that is read.
Status FindStored(Purpose purpose, Graph& graph, std::vector<ValueId>& needed);

// Infers types and shapes, folds constants and finds the nodes that do nothing. The three feed each
// other, so they are one sweep. Operands that it makes constant are thereby part of a node's config.
Status Fold(Host& host, Purpose purpose, Declarations& declarations, Graph& graph);

// Marks as folded the nodes whose results are never read.
void MarkUnread(Graph& graph);

// Removes folded nodes and unused constants, and replaces each decided If by its branch.
void Drop(Graph& graph);

// Gives each value a slot, and finds when it can be freed and which nodes write straight to an output.
void Plan(Graph& graph);

}  // namespace scanpad
