// Rewriting the Pads and scans of a model for a back end that cannot run them as they are.
#pragma once

#include <cstdint>
#include <string>

#include "graph/options.h"
#include "rewrite/without.h"
#include "stream/host.h"

namespace scanpad::rewrite {

struct Options {
  std::vector<FixedDims> input_dims;
  Without without;
};

// Hands the new file to the host as result 0, a list of uint8, unless any node cannot be rewritten.
// `changes` receives what was done, as JSON.
Status RewriteModel(Host& host, ByteRef file, uint64_t size, const Options& options, std::string& changes);

}  // namespace scanpad::rewrite
