// The options for loading a model.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/dims.h"
#include "core/limits.h"

namespace scanpad {

enum class Purpose : uint8_t {
  kRun,
  // To run one node as it is, with nothing folded or dropped.
  kRunUnfolded,
};

struct Selection {
  // Whether `names` replaces the graph's own list.
  bool given = false;
  std::vector<std::string> names;
};

struct FixedDims {
  std::string input;
  Dims dims;
};

struct LoadOptions {
  Purpose purpose = Purpose::kRun;
  Selection inputs;
  Selection outputs;
  std::vector<FixedDims> input_dims;
  bool sequential = false;
  uint64_t max_bytes = kDefaultMaxBytes;
};

}  // namespace scanpad
