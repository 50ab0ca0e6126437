// Visiting every node of a model, and deciding what becomes of it.
#pragma once

#include "onnx/splice.h"
#include "rewrite/edit/branches.h"
#include "rewrite/report.h"
#include "rewrite/rewrite.h"
#include "rewrite/site/dataflow.h"

namespace scanpad::rewrite {

// Fills `edits` with the changes to the bytes of the file, and `report` with their descriptions, in the order
// of the file's nodes. `dataflow` must come from the analysis of `model`.
Status EditNodes(Host& host, const ModelProto& model, const Dataflow& dataflow,
                 const FailingBranches& branches, const Options& options, Edits& edits, Report& report);

}  // namespace scanpad::rewrite
