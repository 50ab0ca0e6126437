// Reads the input as a lone TensorProto, and as a lone NodeProto. A tensor that is accepted must
// read the same again once it has been written as raw_data.
#include "fuzz/mutate.h"
#include "graph/standalone.h"
#include "support/fake_host.h"
#include "support/json_syntax.h"
#include "support/messages.h"
#include "support/require.h"

namespace scanpad::test {
namespace {

// The tensor, or nothing if it is refused.
std::vector<Array> ReadTensor(std::string_view file, Home home) {
  FakeHost host(home);
  std::string json;
  if (!ReadTensorFile(host, host.AddFile(file), file.size(), json).ok()) return {};
  Require(IsJson(json), "a tensor's description is JSON");
  Require(host.results().size() == 1, "a tensor that is accepted is handed over");
  return host.results();
}

void Exercise(std::string_view file) {
  const std::vector<Array> tensor = ReadTensor(file, Home::kFresh);
  if (!tensor.empty() && tensor[0].type != DType::kString) {
    Require(ReadTensor(TensorMessage("", tensor[0]), Home::kResident) == tensor,
            "every storage form gives what raw_data does");
  }
  FakeHost host;
  std::string json;
  const Status described = DescribeNodeFile(host, host.AddFile(file), file.size(), json);
  Require(!described.ok() || IsJson(json), "a node's description is JSON");
}

}  // namespace
}  // namespace scanpad::test

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  scanpad::test::Exercise({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  return scanpad::test::Mutate(scanpad::test::Message::kTensor, data, size, max_size, seed);
}
// NOLINTEND(readability-identifier-naming)
