// What JavaScript is told about a model, as JSON. js/onnx/descriptions.ts has the types.
#pragma once

#include <string>

#include "graph/ir/graph.h"
#include "onnx/external_data.h"

namespace scanpad {

// Counts the growth of `json` against the memory limit: one long name may be written many times, so
// the text can outgrow the file. `charged` is the length of `json` at the previous call.
Status ChargeText(const std::string& json, size_t& charged);

// Appends the inputs, outputs and strings to an open object.
Status DescribeInterface(const Graph& graph, std::string& json);

// Appends a node that has an operator to an open array.
Status DescribeNode(const Graph& graph, const Node& node, std::string& json);

// Describes the nodes that run. The elements of settings, such as pads, are always included, and
// those of other constants only if `in_full`.
Status DescribeProgram(const Graph& graph, bool in_full, std::string& json);

// Appends the place of an external tensor to an open array.
void AppendRange(std::string& json, std::string_view tensor, const ExternalRange& range);

}  // namespace scanpad
