#include "rewrite/rewrite.h"

#include "graph/analysis.h"
#include "graph/model.h"
#include "onnx/decode.h"
#include "rewrite/input_dims.h"
#include "rewrite/walk.h"
#include "stream/transfer.h"

namespace scanpad::rewrite {
namespace {

// The largest file must leave room for its structure.
constexpr uint64_t kMaxBytes = uint64_t{3} << 30;

// Run by run, so the new file is never whole in our own memory.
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

}  // namespace

Status RewriteModel(Host& host, ByteRef file, uint64_t size, const Options& options, std::string& changes) {
  Buffer buffer;
  std::string_view bytes;
  ModelProto model;
  Graph graph;
  {
    // Each trial of a replacement has a limit of its own, and limits do not nest.
    const MemoryLimit limit(kMaxBytes);
    LoadOptions load_options;
    load_options.input_dims = options.input_dims;
    SCANPAD_TRY(FetchFile(host, file, size, buffer, bytes));
    SCANPAD_TRY(DecodeModel(bytes, model));
    SCANPAD_TRY(Analyse(host, model, load_options, graph));
  }
  Edits edits;
  std::vector<Change> list;
  SCANPAD_TRY(EditNodes(host, model, graph, options.without, edits, list));
  if (!options.input_dims.empty()) FixInputDims(graph, edits);
  Spliced result;
  edits.Apply(bytes, result);
  SCANPAD_TRY(DeliverFile(host, result));
  changes = ChangesAsJson(list);
  return {};
}

}  // namespace scanpad::rewrite
