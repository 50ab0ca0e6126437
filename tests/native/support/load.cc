#include "support/load.h"

#include <numeric>

#include "support/fake_host.h"
#include "support/json_syntax.h"
#include "support/require.h"

namespace scanpad::test {

Status Load(std::string_view file, Model& model) {
  FakeHost file_host;
  std::string ranges;
  SCANPAD_TRY(model.Open(file_host, file_host.AddFile(file), file.size(), ranges));
  Require(IsJson(ranges), "the external ranges are JSON");

  // A quote inside a name is escaped, so only a key can match.
  constexpr std::string_view kLength = R"(,"length":)";
  FakeHost data_host;
  for (size_t at = ranges.find(kLength); at != std::string::npos; at = ranges.find(kLength, at + 1)) {
    const uint64_t length = std::strtoull(&ranges[at + kLength.size()], nullptr, 10);
    Require(length <= model.options.max_bytes, "external data past maxBytes is refused before it is read");
    Bytes bytes(length);
    std::iota(bytes.begin(), bytes.end(), 0);
    data_host.Add(std::move(bytes));
  }
  std::string description;
  SCANPAD_TRY(model.Finish(data_host, description));
  Require(IsJson(description), "the description is JSON");
  return {};
}

}  // namespace scanpad::test
