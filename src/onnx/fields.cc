#include "onnx/fields.h"

#include <algorithm>

#include "onnx/wire.h"

namespace scanpad::rewrite {

std::vector<std::string_view> ContentsOf(std::string_view message, uint32_t number) {
  std::vector<std::string_view> contents;
  for (WireReader reader(message); reader.Next();) {
    if (reader.field() == number) contents.push_back(reader.Bytes());
  }
  return contents;
}

std::string FieldsExcept(std::string_view message, std::initializer_list<uint32_t> numbers) {
  std::string fields;
  const char* start = message.data();
  for (WireReader reader(message); reader.Next(); start = reader.rest().data()) {
    const char* const end = reader.rest().data();
    if (std::ranges::find(numbers, reader.field()) == numbers.end()) fields.append(start, end);
  }
  return fields;
}

}  // namespace scanpad::rewrite
