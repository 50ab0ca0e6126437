// Making the shapes that a file declares agree with the rewritten model.
#pragma once

#include <string>
#include <vector>

#include "graph/analysis/analysis.h"
#include "onnx/splice.h"
#include "rewrite/site/dataflow.h"

namespace scanpad::rewrite {

// Writes each dim of an input that the analysis took as known, and that the file leaves open. That
// includes a dim which only shares its name with one in `input_dims`. Returns sentences for the caller
// about those inputs, and about the computed tensors in `input_dims`.
std::vector<std::string> FixInputDims(const Graph& graph, const std::vector<FixedDims>& input_dims,
                                      const Findings& findings, Edits& edits);

// Corrects the dims in `value_info`, outputs and subgraph inputs that the graph contradicts, and clears
// the numbers that may be left over from a traced run. onnxruntime sizes its buffers by them, so a stale
// one that was harmless beside the old nodes can break the new ones.
void CorrectStaleShapes(const Dataflow& dataflow, bool fixes_dims, Edits& edits);

}  // namespace scanpad::rewrite
