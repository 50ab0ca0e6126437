// padSequences as the package exports it.
#pragma once

#include "host/host.h"

namespace scanpad {

struct SequencesOptions {
  // Of the result: [batch, length, ...].
  DType type = DType::kUnknown;
  DimsView dims;
  // Whether the padding comes first.
  bool at_end = false;
  // Unless null, 1-D and of the result's type.
  const Source* fill = nullptr;
  // The type of the mask, a second result of dims [batch, length], or kUnknown for no mask.
  DType mask = DType::kUnknown;
};

// Checks its arguments, asks the host for room and streams the results into it. It allocates nothing.
// `list` holds a Sequence for each row, and none is longer than a row.
Status DirectSequences(Host& host, ByteRef list, const SequencesOptions& options);

}  // namespace scanpad
