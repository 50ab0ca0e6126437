// All that can be known of a whole model without running it or reading its weights.
#pragma once

#include <string>
#include <vector>

#include "graph/ir/graph.h"
#include "graph/ir/options.h"
#include "host/host.h"

namespace scanpad {

// A constant of up to this many bytes is always read, since it may be a shape, pads or scales.
inline constexpr size_t kMaxOperandBytes = 512;

// A node that breaks its operator's rules, or cannot succeed on the dims that reach it.
struct InvalidNode {
  const Node* node;
  std::string reason;
};

// What an analysis finds beside the types, dims and constants that it leaves in the graph.
struct Findings {
  std::vector<InvalidNode> invalid_nodes;
  // The computed tensors whose dims the caller gave in `input_dims`.
  std::vector<ValueId> given_tensors;
};

// Fills an empty `graph` with every node of the model, whether it can run or not, and with types,
// dims and small constants as far as they follow from the model's inputs and `options.input_dims`.
// Nodes are marked as folded or unsupported, and none is dropped. The graph points into `proto`.
//
// The shapes that a file declares for other tensors than its inputs are often left over from one
// traced run. So a declaration can supply a type or a rank, but never a dim. To supply dims, as
// after an unknown operator, `input_dims` may name a computed tensor.
//
// An invalid node makes the analysis fail only if a Pad or scan depends on it.
//
// Up to IR 3, an input with an initializer is a constant, since every initializer had to be an input.
Status Analyse(Host& host, const ModelProto& proto, const LoadOptions& options, Graph& graph,
               Findings* findings = nullptr);

bool IsPadOrScan(const NodeProto& node);

}  // namespace scanpad
