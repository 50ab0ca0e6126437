// What JavaScript is told about a model, as JSON. js/onnx/descriptions.ts has the types.
#pragma once

#include <string>

#include "graph/graph.h"
#include "onnx/external_data.h"

namespace scanpad {

// One name or symbol may be written many times, so the text is charged as it grows. `charged` is its
// length at the last call.
Status ChargeText(const std::string& json, size_t& charged);

// Appends the inputs, outputs and strings to an open object.
Status DescribeInterface(const Graph& graph, std::string& json);

// Appends a node that has an operator to an open array.
Status DescribeNode(const Graph& graph, const Node& node, std::string& json);

// The nodes that run. Constants that are not settings have their elements only if `in_full`.
Status DescribeProgram(const Graph& graph, bool in_full, std::string& json);

// Appends to an open array.
void AppendRange(std::string& json, std::string_view tensor, const ExternalRange& range);

}  // namespace scanpad
