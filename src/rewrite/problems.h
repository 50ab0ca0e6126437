// What a back end would do wrong with a model as it is.
#pragma once

#include <string>

#include "rewrite/site/dataflow.h"
#include "rewrite/site/targets.h"

namespace scanpad::rewrite {

// The Pads, scans and backward Slices that `target` would reject, miscompute or leave to the CPU, as a
// JSON list of {name, opType, description}.
std::string ListProblems(const Dataflow& dataflow, const Target& target);

// Such as: OpenCV 4.13 rejects wrap (padding_layer.cpp: "Unknown padding type: wrap").
std::string DescribeLack(const Target& target, Feature feature);

}  // namespace scanpad::rewrite
