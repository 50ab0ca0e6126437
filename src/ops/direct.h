// cumsum, cumprod and pad as the package exports them, without a graph.
//
// They check their arguments, ask the host for room and stream the result into it. They allocate
// nothing, except for packed types and a fill that does not fit a window.
#pragma once

#include "ops/operands.h"
#include "stream/host.h"
#include "stream/pad_stream.h"
#include "stream/scan_stream.h"

namespace scanpad {

// `config.axes` are as the caller gave them. `initial`, unless null, is one element of `config.type`.
Status DirectScan(Host& host, ScanConfig config, const Source& input, const Source* initial);

// `pads` has all the begins and then all the ends. `fill`, unless null, is 1-D and of the input's type.
Status DirectPad(Host& host, PadMode mode, const Source& input, DimsView pads, DimsView axes,
                 const Source* fill);

}  // namespace scanpad
