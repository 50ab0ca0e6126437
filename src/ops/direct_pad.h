// pad as the package exports it, without a graph.
#pragma once

#include "stream/host.h"
#include "stream/pad_stream.h"

namespace scanpad {

// Checks its arguments, asks the host for room and streams the result into it. It allocates only for
// packed types and a fill that does not fit a window.
// `pads` has all the begins and then all the ends. `fill`, unless null, is 1-D and of the input's type.
Status DirectPad(Host& host, PadMode mode, const Source& input, DimsView pads, DimsView axes,
                 const Source* fill);

}  // namespace scanpad
