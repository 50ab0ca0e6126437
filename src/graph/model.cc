#include "graph/model.h"

#include "graph/describe.h"
#include "graph/phases.h"
#include "onnx/decode.h"
#include "onnx/external_data.h"
#include "onnx/tensor_data.h"
#include "stream/transfer.h"

namespace scanpad {

struct Model::Loading {
  explicit Loading(Graph& graph) : declarations(graph) {}

  Buffer file;
  ModelProto proto;
  Declarations declarations;
  std::vector<ValueId> constants;
  uint64_t spent = 0;
};

namespace {

Status InTensor(const Value& value, Status status) {
  return status.ok() ? std::move(status) : status.In(Format("tensor {}", Quoted{value.name}));
}

}  // namespace

Status FetchFile(Host& host, Place file, uint64_t size, Buffer& bytes, std::string_view& view) {
  if (size > kMaxFileBytes) {
    return Unsupported(
        "the file has {} bytes, and the limit is 2 GiB; larger models keep their weights as external data",
        size);
  }
  SCANPAD_TRY(Buffer::Allocate(size, bytes).In("the file"));
  view = {reinterpret_cast<const char*>(bytes.data()), static_cast<size_t>(size)};
  Transfer(host, Place::At(bytes.data()), file, view.size());
  return {};
}

Model::Model() = default;
Model::~Model() = default;

Status Model::Open(Host& host, Place file, uint64_t size, std::string& ranges) {
  const MemoryLimit limit(options.max_bytes);
  loading_ = std::make_unique<Loading>(graph_);
  graph_.sequential = options.sequential;
  ModelProto& proto = loading_->proto;
  std::string_view bytes;
  NameMap names;
  SCANPAD_TRY(FetchFile(host, file, size, loading_->file, bytes));
  SCANPAD_TRY(DecodeModel(bytes, proto));
  SCANPAD_TRY(Link(proto.graph, graph_, names));
  SCANPAD_TRY(Select(proto.graph, names, options, graph_));
  SCANPAD_TRY(Check(proto, options.purpose, graph_));
  SCANPAD_TRY(FindStored(options.purpose, graph_, loading_->constants));
  SCANPAD_TRY(loading_->declarations.DeclareInputs(names, options));
  loading_->spent = MemoryLimit::Spent();
  return ListExternal(ranges);
}

Status Model::ListExternal(std::string& ranges) {
  uint64_t total = 0;
  ranges = "[";
  for (const ValueId id : loading_->constants) {
    const Value& value = graph_.values[id];
    if (!value.stored->external) continue;
    ExternalRange range;
    SCANPAD_TRY(InTensor(value, ReadExternalRange(*value.stored, value.tensor, range)));
    total += range.length;
    AppendRange(ranges, value.name, range);
  }
  ranges += ']';
  return MemoryLimit::Check(total).In("the external data");
}

Status Model::ReadConstants(Host& host) {
  uint32_t array = 0;
  for (const ValueId id : loading_->constants) {
    Value& value = graph_.values[id];
    SCANPAD_TRY(InTensor(value, value.stored->external
                                    ? FetchCopy(host, {++array, 0}, value.tensor)
                                    : ReadElements(*value.stored, graph_.strings, value.tensor)));
  }
  return {};
}

Status Model::Finish(Host& host, std::string& description) {
  const MemoryLimit limit(options.max_bytes, loading_->spent);
  const std::vector<ValueId> declared_outputs = graph_.main.results;
  const bool inspecting = options.purpose == Purpose::kInspect;
  description = "{";
  if (inspecting) SCANPAD_TRY(DescribeFile(loading_->proto, graph_, description));
  SCANPAD_TRY(ReadConstants(host));
  SCANPAD_TRY(Fold(host, options.purpose, loading_->declarations, graph_));
  SCANPAD_TRY(loading_->declarations.DeclareOutputs(declared_outputs, options.purpose));
  if (inspecting) {
    MarkUnread(graph_);
    SCANPAD_TRY(DescribeFindings(graph_, description));
  } else {
    Drop(graph_);
    Plan(graph_);
    runner_ = std::make_unique<Runner>(graph_);
  }
  loading_.reset();
  SCANPAD_TRY(DescribeInterface(graph_, description));
  description += '}';
  return {};
}

Status Model::Run(Host& host, Feeds& feeds, const RunOptions& run_options) const {
  const MemoryLimit limit(options.max_bytes);
  return runner_->Run(host, feeds, run_options);
}

}  // namespace scanpad
