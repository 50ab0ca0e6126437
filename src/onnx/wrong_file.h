// Recognising the files that people pass by mistake.
#pragma once

#include <string_view>

#include "core/status.h"

namespace scanpad {

// If `decoded` blames the file, and the file is something well known, says what it is instead.
Status ExplainWrongFile(std::string_view file, const char* expected, Status decoded);

}  // namespace scanpad
