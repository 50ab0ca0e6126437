// The function `pad` as the package exports it, without a graph.
#pragma once

#include "core/shared.h"
#include "host/host.h"
#include "pad/plan.h"
#include "pad/stream.h"

namespace scanpad {

// The arguments of a pad, not yet checked.
struct PadRequest {
  Source input;
  PadMode mode;
  DimsView axes;
  // All the begins and then all the ends.
  DimsView pads;
};

// Checks the request, and works out the result's dims.
SCANPAD_SHARED Status PlanPad(const PadRequest& request, PadPlan& plan);

// Brings a 1-D fill into PadScratch::fill, or into `large` if it is packed or does not fit there.
SCANPAD_SHARED Status FetchFill(Host& host, const Source& source, Tensor& large,
                                std::span<const uint8_t>& fill);

// Checks its arguments, asks the host for room and streams the result, of `type`, into it. It allocates
// only for packed types. `fill`, unless null, is 1-D and of `type`.
Status DirectPad(Host& host, const PadRequest& request, DType type, const Source* fill);

}  // namespace scanpad
