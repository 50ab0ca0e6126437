#include "graph/model.h"

#include "graph/analysis/analysis.h"
#include "graph/analysis/declarations.h"
#include "graph/ir/describe.h"
#include "graph/load/fold.h"
#include "graph/load/phases.h"
#include "graph/load/stored.h"
#include "host/transfer.h"
#include "onnx/decode.h"

namespace scanpad {

struct Model::Loading {
  explicit Loading(Graph& graph) : declarations(graph) {}

  Buffer file;
  ModelProto proto;
  Declarations declarations;
  std::vector<ValueId> constants;
  uint64_t spent = 0;
};

Status FetchFile(Host& host, ByteRef file, uint64_t size, Buffer& bytes, std::string_view& view) {
  if (size > kMaxFileBytes) {
    return Unsupported(
        "the file has {} bytes, and the limit is 2 GiB; larger models keep their weights as external data",
        size);
  }
  SCANPAD_TRY(Buffer::Allocate(size, bytes).In("the file"));
  view = {reinterpret_cast<const char*>(bytes.data()), static_cast<size_t>(size)};
  Transfer(host, ByteRef::At(bytes.data()), file, view.size());
  return {};
}

Model::Model() = default;
Model::~Model() = default;

Status Model::Open(Host& host, ByteRef file, uint64_t size, std::string& ranges) {
  const MemoryLimit limit(options.max_bytes);
  loading_ = std::make_unique<Loading>(graph_);
  graph_.sequential = options.sequential;
  ModelProto& proto = loading_->proto;
  std::string_view bytes;
  NameMap names;
  SCANPAD_TRY(FetchFile(host, file, size, loading_->file, bytes));
  SCANPAD_TRY(DecodeModel(bytes, proto));
  SCANPAD_TRY(Link(proto, graph_, names));
  SCANPAD_TRY(Select(proto.graph, names, options, graph_));
  SCANPAD_TRY(Check(graph_));
  SCANPAD_TRY(FindConstants(graph_, loading_->constants));
  SCANPAD_TRY(loading_->declarations.DeclareInputs(options.input_dims));
  SCANPAD_TRY(CheckInputsRunnable(graph_));
  loading_->spent = MemoryLimit::Spent();
  return ListExternal(graph_, loading_->constants, ranges);
}

// An intermediate tensor that was selected as an input may have no declared type. This infers it from the
// whole model. Its dims stay unknown, since a part is often run at other sizes than its network.
void Model::InferCutTypes(Host& host) {
  const MemoryLimit limit(options.max_bytes, loading_->spent);
  Graph whole;
  for (const GraphInput& input : graph_.inputs) {
    DType& type = graph_.values[input.value].tensor.type;
    // The file's own inputs, to which Link gives the lowest ids, have nothing to be inferred from.
    if (type != DType::kUnknown || input.value < graph_.main.inputs.size()) continue;
    // An error outside the selected part must not stop it from loading. The types inferred before it are
    // valid.
    if (whole.values.empty()) static_cast<void>(Analyse(host, loading_->proto, {}, whole));
    if (input.value < whole.values.size()) type = whole.values[whole.Resolve(input.value)].tensor.type;
  }
}

Status Model::Finish(Host& host, std::string& description) {
  InferCutTypes(host);
  const MemoryLimit limit(options.max_bytes, loading_->spent);
  const std::vector<ValueId> declared_outputs = graph_.main.results;
  SCANPAD_TRY(ReadConstants(host, loading_->constants, graph_));
  SCANPAD_TRY(Folder(host, graph_, options.purpose == Purpose::kRun).Fold());
  loading_->declarations.DeclareOutputs(declared_outputs);
  SCANPAD_TRY(CheckOutputTypes(declared_outputs, graph_));
  Drop(graph_);
  Plan(graph_);
  runner_ = std::make_unique<Runner>(graph_);
  graph_.frames.clear();
  loading_.reset();
  description = "{";
  SCANPAD_TRY(DescribeInterface(graph_, description));
  description += '}';
  return {};
}

Status Model::Run(Host& host, Feeds& feeds, const RunOptions& run_options) const {
  const MemoryLimit limit(options.max_bytes);
  return runner_->Run(host, feeds, run_options);
}

}  // namespace scanpad
