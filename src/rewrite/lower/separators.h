// Steps that change no element, and keep apart two nodes that onnxruntime's optimiser gets wrong together.
// A separator is a Concat of one input, or a Max of a tensor with itself.
#pragma once

#include <vector>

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

// The DequantizeLinear nodes whose results may reach a flip that was replaced. Each needs a separator right
// after it. In DequantizeLinear -> Reshape -> flip -> QuantizeLinear, the optimiser copies the model's own
// QuantizeLinear up past the flip, which is a Slice, and so adds none of its own after the Reshape. It cannot
// do that past the flip's replacement.
class FlipSources {
 public:
  explicit FlipSources(const Dataflow& dataflow)
      : dataflow_(dataflow), feeds_flip_(dataflow.graph().values.size()) {}

  void AddFlip(const Node& flip);
  [[nodiscard]] bool Contains(const Node& node) const;
  // The DequantizeLinear `node` as it is, and a separator.
  [[nodiscard]] Replacement Separate(const Node& node, const Restrictions& restrictions) const;

 private:
  const Dataflow& dataflow_;
  // By ValueId.
  std::vector<bool> feeds_flip_;
};

}  // namespace scanpad::rewrite
