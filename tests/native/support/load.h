// Loading a model as the package does.
#pragma once

#include <string_view>

#include "graph/model.h"

namespace scanpad::test {

// Both steps, with the options that `model` has. Each external range is given bytes that count up
// from 0. The file is freed before this returns.
Status Load(std::string_view file, Model& model);

}  // namespace scanpad::test
