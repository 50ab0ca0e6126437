// The phases of loading, in order. Model runs them to prepare a run, and Analyse to inspect or rewrite. The
// phases in stored.h, fold.h and analysis/declarations.h come between Check and Drop.
#pragma once

#include "graph/ir/graph.h"
#include "graph/ir/options.h"

namespace scanpad {

// Turns tensor names into values, and inlines each function after the node that calls it. An undefined name
// is not an error here, since Select may drop its reader. `names` receives the names of the main graph.
Status Link(const ModelProto& proto, Graph& graph, NameMap& names);

// Cuts the graph down to the part between `options.inputs` and `options.outputs`, which may lie inside
// subgraphs or functions. It calls Sort and SetInterface.
Status Select(const GraphProto& proto, const NameMap& names, const LoadOptions& options, Graph& graph);

enum class Keep : uint8_t { kNeeded, kAll };

// Sorts the nodes topologically. Keep::kNeeded drops those that the results do not depend on. `read` receives
// a 1 for each ValueId that the kept nodes read.
Status Sort(Keep keep, Graph& graph, std::vector<uint8_t>& read);

// Fills `graph.inputs` from `ids`, and `graph.outputs` from the results of the main graph.
void SetInterface(const std::vector<ValueId>& ids, Graph& graph);

// Sets `node.op` and `node.version`, and checks the node's inputs and attributes against them. `node.op` is
// null afterwards if no operator in the registry fits. A model with too new an opset gets an error, but its
// nodes may still be bound.
Status Bind(Graph& graph, Node& node);

// Binds every node, and refuses those that cannot run.
Status Check(Graph& graph);

// Marks as folded the nodes whose results are never read.
void MarkUnread(Graph& graph);

// Removes folded nodes and unused constants, and replaces each decided If by its branch.
void Drop(Graph& graph);

// Sets Value::slot, Value::readers, Node::last_reads and Node::writes_output.
void Plan(Graph& graph);

}  // namespace scanpad
