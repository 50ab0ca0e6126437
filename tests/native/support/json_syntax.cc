#include "support/json_syntax.h"

#include <algorithm>

namespace scanpad::test {
namespace {

// Each of these removes what it names from the front of `text`, and tells whether it was there.

bool Take(std::string_view& text, std::string_view token) {
  if (!text.starts_with(token)) return false;
  text.remove_prefix(token.size());
  return true;
}

bool TakeString(std::string_view& text) {
  if (!Take(text, "\"")) return false;
  while (!Take(text, "\"")) {
    if (Take(text, "\\\"") || Take(text, "\\\\") || Take(text, "\\u")) continue;
    if (text.empty() || text[0] == '\\' || text[0] < ' ' || text[0] > '~') return false;
    text.remove_prefix(1);
  }
  return true;
}

bool TakeInteger(std::string_view& text) {
  Take(text, "-");
  const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  text.remove_prefix(digits);
  return digits > 0;
}

bool TakeValue(std::string_view& text) {
  if (text.starts_with('"')) return TakeString(text);
  const bool is_object = Take(text, "{");
  if (!is_object && !Take(text, "[")) return Take(text, "null") || TakeInteger(text);
  const std::string_view end = is_object ? "}" : "]";
  for (bool first = true; !Take(text, end); first = false) {
    if (!first && !Take(text, ",")) return false;
    if (is_object && !(TakeString(text) && Take(text, ":"))) return false;
    if (!TakeValue(text)) return false;
  }
  return true;
}

}  // namespace

bool IsJson(std::string_view text) { return TakeValue(text) && text.empty(); }

}  // namespace scanpad::test
