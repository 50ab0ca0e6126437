// Looking at the fields of a message that is known to be well formed.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace scanpad::rewrite {

// The contents of the string or message fields with that number.
std::vector<std::string_view> ContentsOf(std::string_view message, uint32_t number);

// The bytes of every field but those with these numbers.
std::string FieldsExcept(std::string_view message, std::initializer_list<uint32_t> numbers);

}  // namespace scanpad::rewrite
