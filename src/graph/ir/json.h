// Appending to JSON text, which is all ASCII. Each call writes the comma before it, if one is due.
#pragma once

#include <string>
#include <string_view>

#include "core/text.h"

namespace scanpad {

inline void Separate(std::string& json) {
  if (!json.empty() && json.back() != '[' && json.back() != '{' && json.back() != ':') json += ',';
}

// `pattern` is JSON syntax. `args` are not escaped, so they must be numbers or our own names, never text from
// a file.
template <class... Args>
void Put(std::string& json, const char* pattern, const Args&... args) {
  Separate(json);
  Append(json, pattern, args...);
}

inline void PutString(std::string& json, std::string_view text) {
  Separate(json);
  AppendQuoted(json, text, true);
}

inline void PutMember(std::string& json, const char* key, std::string_view text) {
  Put(json, "\"{}\":", key);
  AppendQuoted(json, text, true);
}

template <class Strings>
void PutStrings(std::string& json, const char* key, const Strings& strings) {
  Put(json, "\"{}\":[", key);
  for (const auto& text : strings) PutString(json, text);
  json += ']';
}

}  // namespace scanpad
