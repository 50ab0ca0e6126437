// What `inspectModel` reports.
#pragma once

#include <string>

#include "graph/ir/options.h"
#include "host/host.h"

namespace scanpad {

// Analyses a model and describes it as JSON, whose type is in js/onnx/descriptions.ts. Of the
// options it uses `input_dims` and `max_bytes`.
Status Inspect(Host& host, ByteRef file, uint64_t size, const LoadOptions& options, std::string& json);

}  // namespace scanpad
