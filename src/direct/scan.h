// The scans as the package exports them, without a graph.
#pragma once

#include "stream/host.h"
#include "stream/scan_stream.h"

namespace scanpad {

// Checks its arguments, asks the host for room and streams the result into it. It allocates nothing.
// `config.axes` are as the caller gave them. An unknown `config.type` asks for the input's.
Status DirectScan(Host& host, ScanConfig config, const Source& input);

}  // namespace scanpad
