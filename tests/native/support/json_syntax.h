// Whether JSON.parse would take a description.
#pragma once

#include <string_view>

namespace scanpad::test {

// For the JSON that scanpad writes: all ASCII, with no white space and no numbers but integers.
bool IsJson(std::string_view text);

}  // namespace scanpad::test
