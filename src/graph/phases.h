// The phases of loading, in their order. Model runs them to load, and Analyse to look. Those with
// headers of their own come between Check and Drop: stored.h, declarations.h and fold.h.
#pragma once

#include "graph/graph.h"
#include "graph/options.h"

namespace scanpad {

// Turns names into values, and puts the nodes of a function after each call of it. A name that
// nothing defines is an error only if it is selected. `names` receives those of the main graph.
Status Link(const ModelProto& proto, Graph& graph, NameMap& names);

// Finds the part that the options ask for, in whatever subgraph or function. Ends with the next two.
Status Select(const GraphProto& proto, const NameMap& names, const LoadOptions& options, Graph& graph);

enum class Keep : uint8_t { kNeeded, kAll };

// Keeps the nodes that the results need, or all, and orders them so that each comes after what it
// reads. `read` receives a mark for each value that they read.
Status Sort(Keep keep, Graph& graph, std::vector<uint8_t>& read);

// Makes `ids` the inputs, and the results of the main graph the outputs.
void SetInterface(const std::vector<ValueId>& ids, Graph& graph);

// Binds a node to a version of its operator, and checks its inputs and attributes against it. It has
// no operator afterwards if the registry has none that fits. At an opset that is too new it may have
// one and yet be refused.
Status Bind(Graph& graph, Node& node);

// Binds every node, and refuses those that cannot run.
Status Check(Graph& graph);

// Marks as folded the nodes whose results are never read.
void MarkUnread(Graph& graph);

// Removes folded nodes and unused constants, and replaces each decided If by its branch.
void Drop(Graph& graph);

// Gives each value a slot, and finds when it can be freed and which nodes write straight to an output.
void Plan(Graph& graph);

}  // namespace scanpad
