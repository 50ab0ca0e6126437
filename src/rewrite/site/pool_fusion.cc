#include "rewrite/site/pool_fusion.h"

#include <algorithm>

namespace scanpad::rewrite {
namespace {

int64_t Largest(const Dims& values) { return values.empty() ? 0 : std::ranges::max(values); }

// Whether merging `pad` into `pool`, which reads it directly, could change the result or stop the model from
// loading.
bool FusionHarms(const Dataflow& dataflow, const Node& pad, int64_t widest, const Node& pool) {
  if (!IsKnown(widest) || Largest(IntsOf(pool, "ceil_mode")) != 0) return true;
  const int64_t own_pads = Largest(IntsOf(pool, "pads"));
  if (std::ranges::any_of(IntsOf(pool, "kernel_shape"),
                          [&](int64_t size) { return widest >= size - own_pads; }))
    return true;
  // After a Relu no element is below zero, so ignoring the zeros changes no maximum.
  return IsOp(&pool, "MaxPool") && !IsOp(dataflow.ProducerOf(pad.inputs[0]), "Relu");
}

}  // namespace

bool PoolFusionMayHarm(const Dataflow& dataflow, const Node& pad, int64_t widest) {
  const ValueId result = pad.results[0];
  if (widest == 0 || !dataflow.neighbours().MayFeedPool(result)) return false;
  const std::vector<const Node*>& readers = dataflow.ReadersOf(result);
  // The readers of a Concat of one input are listed too, though it keeps them apart from the Pad.
  if (std::ranges::any_of(
          readers, [](const Node* reader) { return IsOp(reader, "Concat") && reader->inputs.size() == 1; }))
    return false;
  return dataflow.IsOutput(result) || std::ranges::any_of(readers, [&](const Node* reader) {
           return IsPool(*reader) ? FusionHarms(dataflow, pad, widest, *reader) : !KeepsApart(*reader);
         });
}

}  // namespace scanpad::rewrite
