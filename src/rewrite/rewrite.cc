#include "rewrite/rewrite.h"

#include "graph/analysis/analysis.h"
#include "graph/model.h"
#include "host/transfer.h"
#include "onnx/decode.h"
#include "rewrite/edit/declared_shapes.h"
#include "rewrite/edit/external.h"
#include "rewrite/problems.h"
#include "rewrite/walk.h"

namespace scanpad::rewrite {
namespace {

// Enough for a file of 2 GiB and its decoded structure.
constexpr uint64_t kMaxBytes = uint64_t{3} << 30;

// Copies the file out piece by piece, so that it is never whole in wasm memory.
Status DeliverFile(Host& host, const Spliced& file) {
  if (file.size >= kMaxFileBytes) {
    return Unsupported(
        "the new file would have {} bytes, and the limit is 2 GiB; keep the weights as external data",
        file.size);
  }
  const auto size = static_cast<int64_t>(file.size);
  Destination destination;
  SCANPAD_TRY(host.Open(0, DType::kUint8, {&size, 1}, nullptr, destination));
  for (const std::string_view run : file.runs) {
    Transfer(host, destination.place, ByteRef::At(run.data()), run.size());
    destination.place = destination.place + run.size();
  }
  return {};
}

// A model's file, and what is decoded and analysed of it.
struct Input {
  Buffer buffer;
  std::string_view bytes;
  ModelProto model;
  Graph graph;
  Findings findings;

  Status Decode(Host& host, ByteRef file, uint64_t size) {
    SCANPAD_TRY(FetchFile(host, file, size, buffer, bytes));
    return DecodeModel(bytes, model);
  }

  // The memory limit ends here, because each trial of a replacement sets its own, and limits do not nest.
  Status Read(Host& host, ByteRef file, uint64_t size, const Options& options) {
    const MemoryLimit limit(kMaxBytes);
    SCANPAD_TRY(Decode(host, file, size));
    SupplySmallExternal(options.external_data, model);
    LoadOptions load_options;
    load_options.input_dims = options.input_dims;
    return Analyse(host, model, load_options, graph, &findings);
  }
};

Status FindFailingBranches(Host& host, const Input& input, bool fixes_dims, FailingBranches& branches) {
  if (!fixes_dims || input.findings.invalid_nodes.empty())
    return branches.Find(input.graph, input.findings, input.findings);
  const MemoryLimit limit(kMaxBytes);
  Graph graph;
  Findings without_dims;
  SCANPAD_TRY(Analyse(host, input.model, {}, graph, &without_dims));
  return branches.Find(input.graph, input.findings, without_dims);
}

}  // namespace

Status RewriteModel(Host& host, ByteRef file, uint64_t size, const Options& options, std::string& json) {
  const bool fixes_dims = !options.input_dims.empty();
  Input input;
  SCANPAD_TRY(input.Read(host, file, size, options));
  FailingBranches branches;
  SCANPAD_TRY(FindFailingBranches(host, input, fixes_dims, branches));
  const Dataflow dataflow(input.graph);
  Edits edits;
  Report report;
  SCANPAD_TRY(EditNodes(host, input.model, dataflow, branches, options, edits, report));
  if (fixes_dims) {
    for (std::string& note : FixInputDims(input.graph, options.input_dims, input.findings, edits))
      report.notes.push_back(std::move(note));
  }
  if (fixes_dims || !report.changes.empty()) CorrectStaleShapes(dataflow, fixes_dims, edits);
  if (const Target* const target = options.restrictions.target; target != nullptr && target->note != nullptr)
    report.notes.emplace_back(target->note);
  Spliced result;
  edits.Apply(input.bytes, result);
  SCANPAD_TRY(DeliverFile(host, result));
  json = report.ToJson(input.graph);
  return {};
}

Status FindProblems(Host& host, ByteRef file, uint64_t size, const Options& options, std::string& json) {
  Input input;
  SCANPAD_TRY(input.Read(host, file, size, options));
  json = ListProblems(Dataflow(input.graph), *options.restrictions.target);
  return {};
}

Status FindExternalData(Host& host, ByteRef file, uint64_t size, std::string& json) {
  const MemoryLimit limit(kMaxBytes);
  Input input;
  SCANPAD_TRY(input.Decode(host, file, size));
  json = ListSmallExternal(input.model);
  return {};
}

}  // namespace scanpad::rewrite
