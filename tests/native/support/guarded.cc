#include "support/guarded.h"

#include <algorithm>

#include "support/require.h"

namespace scanpad::test {

Guarded::Guarded(const Bytes& bytes, size_t shift) : storage_(shift + bytes.size(), kPoison), shift_(shift) {
  std::ranges::copy(bytes, data());
}

Bytes Guarded::bytes() const {
  const uint8_t* const start = storage_.data() + shift_;
  Require(std::all_of(storage_.data(), start, [](uint8_t byte) { return byte == kPoison; }),
          "nothing is written before a buffer");
  return {start, storage_.data() + storage_.size()};
}

std::vector<size_t> LengthsAround(std::initializer_list<size_t> edges) {
  std::vector<size_t> lengths;
  for (size_t length = 1; length <= 35; ++length) lengths.push_back(length);
  for (const size_t edge : edges) {
    for (size_t length = edge - 5; length <= edge + 5; ++length) lengths.push_back(length);
  }
  return lengths;
}

}  // namespace scanpad::test
