// Types and dims through the standard operators that scanpad does not run, as the ONNX specification
// gives them. Where runtimes are known to differ from it, or from each other, the dim is unknown.
#pragma once

#include <string_view>

#include "graph/analysis/shapes/query.h"

namespace scanpad {

bool HasRule(std::string_view op_type);

// Sets the types and dims of the outputs of a node of the standard domain, as far as they follow.
void ApplyRule(std::string_view op_type, Query& query);

}  // namespace scanpad
