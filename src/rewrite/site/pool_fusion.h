// onnxruntime's optimiser merges a Pad of zeros with constant pads into the pads of the pool that reads
// it. But MaxPool ignores its own padding, so [-1, -1] padded by one zero gives -1 in place of 0. And a
// pool whose pads reach its kernel's size does not load.
#pragma once

#include "rewrite/site/dataflow.h"

namespace scanpad::rewrite {

// Whether that fusion could change the result of `pad`, a Pad in constant mode whose value is zero. It is
// false only where no pool can come to read the Pad, or where the pools that do are known to be safe.
// `widest` is its largest pad, or an unknown dim.
bool PoolFusionMayHarm(const Dataflow& dataflow, const Node& pad, int64_t widest);

}  // namespace scanpad::rewrite
