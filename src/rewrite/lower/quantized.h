// Keeping a quantized Pad quantized. An integer-only back end runs an operator only if it lies between
// a DequantizeLinear and a QuantizeLinear.
#pragma once

#include "rewrite/lower/replacement.h"
#include "rewrite/site/dataflow.h"

namespace scanpad::rewrite {

// Whether `node` is a Pad with known pads that lies between a DequantizeLinear and a QuantizeLinear.
bool IsQuantized(const Dataflow& dataflow, const Node& node, const Site& site);

// If the Pad `node` is quantized, puts a QuantizeLinear and a DequantizeLinear after each
// inner step and each border of its replacement. It fails if that would change the results.
Status KeepQuantized(const Dataflow& dataflow, const Node& node, const Site& site, Replacement& replacement);

}  // namespace scanpad::rewrite
