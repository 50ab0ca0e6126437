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
// - Before the shape of a Reshape. If that is a Concat of constants and one computed dim, the optimiser puts
//   -1 for the dim, which fails beside a dim of 0.
// - In place of a removed node on a matrix, if the model has a Transpose that changes nothing. Version 1.24
//   fuses that into a Gemm as if it swapped the axes.
void AddSeparators(const Dataflow& dataflow, const Node& node, const Site& site,
                   const Restrictions& restrictions, Replacement& replacement);

// Whether `node` is a MatMul by a vector whose matrix may come to be the result of a Transpose. The optimiser
// fuses the two into a node that ignores the Transpose. A replacement can bring them together from afar,
// since the optimiser moves a Transpose past Slice, Concat and every elementwise operator.
bool MayFuseTransposeIntoMatMul(const Dataflow& dataflow, const Node& node, const Restrictions& restrictions);
// A separator on the matrix, and then that MatMul as it is. The optimiser moves a Transpose past a Concat of
// one input only towards another Transpose, so the MatMul must be the separator's only reader.
Replacement SeparateMatMul(const Dataflow& dataflow, const Node& node);

// The DequantizeLinear nodes that need a separator right after them, because a change further down takes away
// what kept the optimiser's own QuantizeLinear from doing harm.
class ExposedDequantizers {
 public:
  explicit ExposedDequantizers(const Dataflow& dataflow)
      : dataflow_(dataflow), is_exposed_(dataflow.graph().values.size()) {}

  // For a flip that was replaced. In DequantizeLinear -> Reshape -> flip -> QuantizeLinear, the optimiser
  // copies the model's own QuantizeLinear up past the flip, which is a Slice, and so adds none of its own
  // after the Reshape. It cannot do that past the flip's replacement.
  void AddFlip(const Node& flip) { AddSourcesOf(flip.inputs[kData]); }
  // For a node that was removed. In DequantizeLinear -> Reshape -> Pad, the QuantizeLinear that the optimiser
  // adds after the Reshape loads only while that has a second reader, such as the Shape that the pads came
  // from.
  void AddRemoved(const Node& node);
  [[nodiscard]] bool Contains(const Node& node) const;
  // The DequantizeLinear `node` as it is, and a separator.
  [[nodiscard]] Replacement Separate(const Node& node, const Restrictions& restrictions) const;

 private:
  void AddSourcesOf(ValueId value);

  const Dataflow& dataflow_;
  // By ValueId.
  std::vector<bool> is_exposed_;
};

}  // namespace scanpad::rewrite
