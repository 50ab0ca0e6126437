// The export of the rewriting module. js/rewrite/rewriter.ts is the other side.
#include "rewrite/rewrite.h"

#include "core/unreachable.h"
#include "graph/model.h"
#include "js_host.h"
#include "onnx/wire.h"

namespace scanpad {
namespace {

FixedDims ReadFixedDims(std::string_view message) {
  FixedDims fixed;
  for (WireReader reader(message); reader.Next();) {
    if (reader.field() == 1) fixed.input = reader.Bytes();
    if (reader.field() == 2) fixed.dims.push_back(reader.Int());
  }
  return fixed;
}

// Features and the target come as indices into their tables.
Status ReadOptions(Host& host, ByteRef place, size_t size, rewrite::Options& options) {
  Buffer buffer;
  std::string_view message;
  SCANPAD_TRY(FetchFile(host, place, size, buffer, message));
  rewrite::Restrictions& restrictions = options.restrictions;
  for (WireReader reader(message); reader.Next();) {
    if (reader.field() == 1) options.input_dims.push_back(ReadFixedDims(reader.Bytes()));
    if (reader.field() == 2) restrictions.without.Add(static_cast<rewrite::Feature>(reader.Int()));
    if (reader.field() == 3) restrictions.target = &rewrite::kTargets[static_cast<size_t>(reader.Int())];
    if (reader.field() == 4) options.external_data.emplace_back(reader.Bytes());
  }
  return {};
}

}  // namespace

// `task` is a rewrite::Task. `file` and `request` are numbers of the host's arrays. The reply is the task's
// JSON.
SCANPAD_EXPORT int rewriteModel(int task, uint32_t file, double size, uint32_t request, size_t request_size,
                                uint32_t hash_secret) {
  JsHost host;
  rewrite::Options options;
  NameHash::secret = hash_secret;
  if (const Status status = ReadOptions(host, {request, 0}, request_size, options); !status.ok())
    return Reply(status);
  const ByteRef bytes = {file, 0};
  const auto length = static_cast<uint64_t>(size);
  switch (static_cast<rewrite::Task>(task)) {
    case rewrite::Task::kRewrite: return Reply(RewriteModel(host, bytes, length, options, ReplyText()));
    case rewrite::Task::kFindProblems: return Reply(FindProblems(host, bytes, length, options, ReplyText()));
    case rewrite::Task::kFindExternalData:
      return Reply(rewrite::FindExternalData(host, bytes, length, ReplyText()));
  }
  Unreachable();
}

}  // namespace scanpad
