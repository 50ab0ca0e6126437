// What JavaScript is told about a model, as JSON. js/onnx/descriptions.ts has the types.
#pragma once

#include <string>

#include "graph/graph.h"
#include "onnx/external_data.h"

namespace scanpad {

// These three append members to an open object.
// The opsets, and the main graph's nodes before folding.
Status DescribeFile(const ModelProto& proto, const Graph& graph, std::string& json);
// What folded, which operators occur, and the Pads and scans.
Status DescribeFindings(Graph& graph, std::string& json);
// Inputs, outputs and strings.
Status DescribeInterface(const Graph& graph, std::string& json);

// The nodes that run. Constants that are not settings have their elements only if `in_full`.
Status DescribeProgram(const Graph& graph, bool in_full, std::string& json);

// Appends to an open array.
void AppendRange(std::string& json, std::string_view tensor, const ExternalRange& range);

}  // namespace scanpad
