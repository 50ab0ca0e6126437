#include "onnx/external_data.h"

#include "core/limits.h"
#include "kernels/packing.h"
#include "onnx/wire.h"

namespace scanpad {
namespace {

Status ParseSize(std::string_view key, std::string_view text, uint64_t& size) {
  size = 0;
  bool valid = !text.empty();
  for (const char digit : text) {
    size = size * 10 + (digit - '0');
    valid = valid && digit >= '0' && digit <= '9' && size <= kMaxDim;
  }
  return valid ? Status()
               : InvalidModel("its external {} is {}, and must be a whole number", key, Quoted{text});
}

// Backslashes count as separators everywhere, so that a model means the same on every system.
Status CheckLocation(std::string_view location) {
  if (location.empty()) return InvalidModel("its external data has no location");
  int depth = 0;
  bool escapes = location.front() == '/' || location.front() == '\\';
  size_t start = 0;
  const size_t first_slash = location.find('/');
  for (size_t end = 0; end <= location.size(); ++end) {
    const char next = end < location.size() ? location[end] : '/';
    // A colon in the first part makes it a drive or a URL's scheme.
    escapes = escapes || next == '\0' || (next == ':' && start == 0 && (end == 1 || first_slash == end + 1));
    if (next != '/' && next != '\\') continue;
    const std::string_view part(location.data() + start, end - start);
    depth += part == ".." ? -1 : part.empty() || part == "." ? 0 : 1;
    escapes = escapes || depth < 0;
    start = end + 1;
  }
  if (!escapes && depth > 0) return {};
  return InvalidModel(
      "its external location {} is outside the model's folder; it must be a relative path inside it",
      Quoted{location});
}

}  // namespace

Status ReadExternalRange(const TensorProto& proto, const Tensor& tensor, ExternalRange& range) {
  if (tensor.type == DType::kString) return InvalidModel("strings cannot be external data");
  const uint64_t needed = PackedBytes(tensor.count(), BitsOf(tensor.type));
  range.length = needed;
  WireReader reader(proto.message);
  while (reader.Next()) {
    if (reader.field() != 13) continue;  // external_data
    std::string_view key;
    std::string_view text;
    WireReader entry(reader.Bytes());
    while (entry.Next()) {
      if (entry.field() == 1) key = entry.Bytes();
      if (entry.field() == 2) text = entry.Bytes();
    }
    SCANPAD_TRY(entry.status("external_data entry"));
    if (key == "location") range.location = text;
    if (key == "offset") SCANPAD_TRY(ParseSize(key, text, range.offset));
    if (key == "length") SCANPAD_TRY(ParseSize(key, text, range.length));
  }
  SCANPAD_TRY(reader.status("TensorProto"));
  if (range.length != needed) {
    return InvalidModel("{} {} takes {} bytes, but its external length is {}", tensor.type, tensor.dims,
                        needed, range.length);
  }
  return CheckLocation(range.location);
}

}  // namespace scanpad
