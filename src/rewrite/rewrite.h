// Rewriting the Pads and scans of a model for a back end that cannot run them as they are.
#pragma once

#include <cstdint>
#include <string>

#include "graph/ir/options.h"
#include "host/host.h"
#include "rewrite/site/targets.h"

namespace scanpad::rewrite {

// Which of the three functions below the module's one export is to call.
enum class Task : uint8_t { kRewrite, kFindProblems, kFindExternalData };

struct Options {
  std::vector<FixedDims> input_dims;
  Restrictions restrictions;
  // The bytes at each place that FindExternalData lists, or an empty string where they are not at hand.
  std::vector<std::string> external_data;
};

// Hands the new file to the host as result 0, a list of uint8, unless any node cannot be rewritten.
// `json` receives the Report.
Status RewriteModel(Host& host, ByteRef file, uint64_t size, const Options& options, std::string& json);

// `json` receives the nodes that the target would get wrong. The options must have a target.
Status FindProblems(Host& host, ByteRef file, uint64_t size, const Options& options, std::string& json);

// `json` receives the file, offset and length of each small external tensor, since those may be pads, axes or
// shapes.
Status FindExternalData(Host& host, ByteRef file, uint64_t size, std::string& json);

}  // namespace scanpad::rewrite
