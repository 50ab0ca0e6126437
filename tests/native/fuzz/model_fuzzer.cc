// Decodes, inspects, loads and runs a model. Besides what the sanitizers see, it checks that the
// outputs do not depend on folding or on where the caller keeps its arrays.
#include <algorithm>
#include <optional>

#include "fuzz/mutate.h"
#include "graph/inspect.h"
#include "graph/ir/describe.h"
#include "onnx/decode.h"
#include "onnx/wire.h"
#include "support/fake_host.h"
#include "support/json_syntax.h"
#include "support/load.h"
#include "support/require.h"

namespace scanpad::test {
namespace {

// Room for a few tensors that are larger than a window.
constexpr uint64_t kMaxBytes = uint64_t{768} << 10;

// The options and feeds follow from the file's model_version, which scanpad does not read. So every
// input is a plain ONNX file, and a mutation elsewhere leaves them as they were.
Random ChoicesOf(std::string_view file) {
  int64_t seed = 0;
  for (WireReader reader(file); reader.Next();) {
    if (reader.field() == kChoicesField) seed = reader.Int();
  }
  return Random(seed);
}

int64_t SmallDim(Random& random) { return random.OneIn(12) ? random.Between(0, 70) : random.Between(1, 5); }

void SelectSome(const GraphProto& graph, Selection& selection, Random& random) {
  selection.given = true;
  for (const NodeProto& node : graph.nodes) {
    if (!node.outputs.empty() && random.Below(graph.nodes.size()) < 2)
      selection.names.emplace_back(node.outputs[0]);
    for (const AttributeProto& attribute : node.attributes) {
      for (const GraphProto& subgraph : attribute.graphs) {
        if (random.OneIn(2)) SelectSome(subgraph, selection, random);
      }
    }
  }
  for (const ValueInfoProto& input : graph.inputs) {
    if (!random.OneIn(4)) selection.names.emplace_back(input.name);
  }
}

void FixSomeDims(const GraphProto& graph, LoadOptions& options, Random& random) {
  for (const ValueInfoProto& input : graph.inputs) {
    if (input.dims.size() > kMaxRank || random.OneIn(4)) continue;
    FixedDims& fixed = options.input_dims.emplace_back(std::string(input.name));
    for (const DimensionProto& dim : input.dims)
      fixed.dims.push_back(dim.value >= 0 ? std::min(dim.value, kMaxDim) : SmallDim(random));
  }
}

LoadOptions ChooseOptions(std::string_view file, Random& random) {
  LoadOptions options{.sequential = random.OneIn(3), .max_bytes = kMaxBytes};
  if (random.OneIn(16)) options.max_bytes = file.size() + random.Below(2000);
  ModelProto proto;
  if (!DecodeModel(file, proto).ok()) return options;
  if (random.OneIn(8)) SelectSome(proto.graph, options.inputs, random);
  if (random.OneIn(8)) SelectSome(proto.graph, options.outputs, random);
  if (random.OneIn(4)) FixSomeDims(proto.graph, options, random);
  return options;
}

using FeedList = std::vector<std::optional<Array>>;

FeedList ChooseFeeds(const Graph& graph, Random& random) {
  Dims lengths(graph.symbols.size());
  for (int64_t& length : lengths) length = SmallDim(random);
  FeedList feeds;
  uint64_t total = 0;
  for (const GraphInput& input : graph.inputs) {
    const Tensor& declared = graph.values[input.value].tensor;
    const DType type = declared.type != DType::kUnknown
                           ? declared.type
                           : random.Among({DType::kFloat32, DType::kInt64, DType::kBool, DType::kInt4});
    Dims dims = declared.ranked ? declared.dims : Dims(random.Below(4), kUnknownDim);
    for (int64_t& dim : dims) {
      if (!IsKnown(dim)) dim = random.OneIn(16) ? SmallDim(random) : lengths[SymbolOf(dim)];
    }
    total += ByteCount(type, dims);
    if (total > kMaxBytes || (input.fallback != kNoValue && random.OneIn(2))) {
      feeds.emplace_back();
    } else {
      feeds.emplace_back(RandomArray(type, dims, random.Among({-2, 0, 1}), random.Among({1, 3}), random));
    }
  }
  return feeds;
}

bool IsPrintable(const std::string& message) {
  return !message.empty() && std::ranges::none_of(message, [](unsigned char byte) { return byte < ' '; });
}

bool Succeeds(const Status& status) {
  Require(status.ok() || IsPrintable(status.message()), "a message is one line with no control character");
  return status.ok();
}

using Outputs = std::optional<std::vector<Array>>;

Outputs Run(const Model& model, const FeedList& feeds, Home home, bool overwrites_feed, Random& random) {
  FakeHost host(home);
  for (size_t i = 0; i < feeds.size(); ++i) {
    if (const std::optional<Array>& feed = feeds[i])
      host.SetFeed(i, *feed, random.Among({Home::kUsed, Home::kResident}));
  }
  if (overwrites_feed) host.OverwriteFirstArray();
  const bool ran = Succeeds(model.Run(host, host, {home != Home::kFresh, overwrites_feed}));
  Require(host.inputs_untouched(), "a run leaves its feeds as they were");
  Require(ran || host.results_untouched(), "a refused run writes no output");
  return ran ? Outputs(host.results()) : Outputs();
}

// Against what was inferred, and not what was declared, which may be wrong.
void CheckLayouts(const Graph& graph, const std::vector<Array>& outputs) {
  for (size_t i = 0; i < outputs.size(); ++i) {
    Tensor actual{.type = outputs[i].type};
    actual.SetDims(outputs[i].dims);
    Require(Fits(actual, graph.values[graph.main.results[i]].tensor), "an output is as it was inferred");
  }
}

bool LoadFor(Purpose purpose, std::string_view file, const LoadOptions& options, Model& model) {
  model.options = options;
  model.options.purpose = purpose;
  if (!Succeeds(Load(file, model))) return false;
  const MemoryLimit limit(kMaxBytes);
  std::string program;
  const bool described = Succeeds(DescribeProgram(model.graph(), purpose == Purpose::kRun, program));
  Require(!described || IsJson(program), "the program is JSON");
  return true;
}

void Exercise(std::string_view file) {
  Random random = ChoicesOf(file);
  const LoadOptions options = ChooseOptions(file, random);
  FakeHost host;
  std::string summary;
  const bool inspected = Succeeds(Inspect(host, host.AddFile(file), file.size(), options, summary));
  Require(!inspected || IsJson(summary), "the summary is JSON");

  std::optional<FeedList> feeds;
  Outputs first;
  for (const Purpose purpose : {Purpose::kRun, Purpose::kRunUnfolded}) {
    Model model;
    if (!LoadFor(purpose, file, options, model)) continue;
    if (!feeds) feeds = ChooseFeeds(model.graph(), random);
    for (const Home home : {Home::kFresh, random.Among({Home::kUsed, Home::kResident})}) {
      const Outputs outputs = Run(model, *feeds, home, home != Home::kFresh && random.OneIn(2), random);
      if (!outputs) continue;
      CheckLayouts(model.graph(), *outputs);
      if (!first) first = outputs;
      Require(outputs == first, "outputs depend neither on folding nor on where the arrays are");
    }
  }
}

}  // namespace
}  // namespace scanpad::test

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  scanpad::test::Exercise({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  return scanpad::test::Mutate(scanpad::test::Message::kModel, data, size, max_size, seed);
}
// NOLINTEND(readability-identifier-naming)
