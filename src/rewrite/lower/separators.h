// Steps that change no element, and keep apart two nodes that onnxruntime's optimiser gets wrong together.
// A separator is a Concat of one input, or a Max of a tensor with itself.
#pragma once

#include "rewrite/lower/replacement.h"
#include "rewrite/site/dataflow.h"
#include "rewrite/site/targets.h"

namespace scanpad::rewrite {

// Adds the separators that the replacement of `node` needs. They are:
// - After a Pad of zeros that may be fused into a pool. See pool_fusion.h.
// - After a DequantizeLinear. The optimiser follows a Slice, Transpose or Reshape of its result with a
//   QuantizeLinear of its own. From opset 21 on, a model of int8 then does not load. Without a zero point,
//   negative values may be lost. And if a subgraph reads the Slice, the process crashes.
void AddSeparators(const Dataflow& dataflow, const Node& node, const Site& site,
                   const Restrictions& restrictions, Replacement& replacement);

}  // namespace scanpad::rewrite
