// Recognising the files that people pass by mistake.
#pragma once

#include <string_view>

#include "core/status.h"

namespace scanpad {

// Returns `decoded`, unless it is a kInvalidModel and `file` is recognisably something else, such as an HTML
// page or a Git LFS pointer. The message then names what it is.
Status ExplainWrongFile(std::string_view file, const char* expected, Status decoded);

}  // namespace scanpad
