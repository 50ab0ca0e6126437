// The scans as the package exports them, without a graph.
#pragma once

#include "host/host.h"
#include "scan/stream.h"

namespace scanpad {

// Checks its arguments, asks the host for room and streams the result into it. It allocates nothing.
// `config.axes` may be negative. If `config.type` is kUnknown, the result has the input's type.
Status DirectScan(Host& host, ScanConfig config, const Source& input);

}  // namespace scanpad
