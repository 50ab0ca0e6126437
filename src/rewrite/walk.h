// Visiting every node of a model, and deciding what becomes of it.
#pragma once

#include "onnx/splice.h"
#include "rewrite/edit/branches.h"
#include "rewrite/report.h"
#include "rewrite/rewrite.h"
#include "rewrite/site/dataflow.h"

namespace scanpad::rewrite {

// `dataflow` is of the analysis of `model`. `edits` are of the whole file, and the lists of `report`
// are in its order.
Status EditNodes(Host& host, const ModelProto& model, const Dataflow& dataflow,
                 const FailingBranches& branches, const Options& options, Edits& edits, Report& report);

}  // namespace scanpad::rewrite
