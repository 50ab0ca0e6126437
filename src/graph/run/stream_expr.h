// Running a scan or a pad on a lazy expression, so that its input is never stored whole.
#pragma once

#include "ops/lazy/expr.h"
#include "ops/op.h"

namespace scanpad {

// Runs `call.op.stream` with `input` as its first input. The stream occupies the host's workspace, so
// `input` needs its own `scratch`, of kExprScratchBytes.
void StreamFromExpr(const Call& call, const LazyExpr& input, uint8_t* scratch, DimsView result_dims,
                    const Destination& to);

}  // namespace scanpad
