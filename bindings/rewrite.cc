// The module of rewriteModel.
#include "rewrite/rewrite.h"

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

// js/rewrite/rewrite-model.ts writes this message.
Status ReadOptions(Host& host, ByteRef place, size_t size, rewrite::Options& options) {
  Buffer buffer;
  std::string_view message;
  SCANPAD_TRY(FetchFile(host, place, size, buffer, message));
  for (WireReader reader(message); reader.Next();) {
    if (reader.field() == 1) options.input_dims.push_back(ReadFixedDims(reader.Bytes()));
    if (reader.field() == 2) SCANPAD_TRY(options.without.Add(reader.Bytes()));
  }
  return {};
}

}  // namespace

// `file` and `request` are numbers of the host's arrays. The reply is the list of changes.
extern "C" int rewriteModel(uint32_t file, double size, uint32_t request, size_t request_size,
                            uint32_t hash_secret) {
  JsHost host;
  rewrite::Options options;
  NameHash::secret = hash_secret;
  if (const Status status = ReadOptions(host, {request, 0}, request_size, options); !status.ok())
    return Reply(status);
  return Reply(RewriteModel(host, {file, 0}, static_cast<uint64_t>(size), options, ReplyText()));
}

}  // namespace scanpad
