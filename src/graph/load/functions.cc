#include "graph/load/functions.h"

#include <algorithm>

#include "ops/registry.h"

namespace scanpad {
namespace {

// Inlining may add this much, on top of twice the size of the file.
constexpr uint64_t kMaxExpansionBytes = uint64_t{64} << 20;
// The estimated size of one node, attribute or tensor.
constexpr uint64_t kBytesPerItem = 192;

std::string KeyOf(std::string_view domain, std::string_view name, std::string_view overload) {
  return Format("{} {} {}{}{}", domain.size(), name.size(), domain, name, overload);
}

}  // namespace

int64_t StandardOpset(const std::vector<OpsetProto>& opsets, int64_t fallback) {
  int64_t newest = 0;
  for (const OpsetProto& opset : opsets) {
    if (opset.domain.empty()) newest = std::max(newest, opset.version);
  }
  return newest > 0 ? newest : fallback;
}

Functions::Functions(const ModelProto& model) : model_(model), keys_(model.functions.size()) {
  for (uint32_t i = 0; i < keys_.size(); ++i) {
    const FunctionProto& function = model.functions[i];
    keys_[i] = KeyOf(function.domain, function.name, function.overload);
    if (!function.domain.empty() || FindOp(function.name) == nullptr) indices_.emplace(keys_[i], i);
  }
}

const FunctionProto* Functions::CalledBy(const NodeProto& node) const {
  if (indices_.empty()) return nullptr;
  const auto found = indices_.find(KeyOf(node.domain, node.op_type, node.overload));
  return found == indices_.end() ? nullptr : &model_.functions[found->second];
}

Status Functions::ChargeBytes(uint64_t bytes) {
  expansion_ += bytes;
  if (expansion_ <= kMaxExpansionBytes + uint64_t{2} * model_.message.size()) return {};
  return Unsupported(
      "the calls of the model's functions expand past the limit of 64 MiB, or about 100,000 nodes");
}

Status Functions::ChargeBody(const GraphProto& body) {
  uint64_t count = 1 + body.inputs.size() + body.initializers.size();
  uint64_t other_bytes = 0;
  for (const NodeProto& node : body.nodes) {
    count += 1 + node.outputs.size() + node.attributes.size();
    other_bytes += node.name.size() + sizeof(ValueId) * node.inputs.size();
    for (const std::string_view name : node.outputs) other_bytes += name.size();
  }
  return ChargeItems(count, other_bytes);
}

Status Functions::ChargeItems(uint64_t count, uint64_t other_bytes) {
  const uint64_t bytes = kBytesPerItem * count + other_bytes;
  SCANPAD_TRY(ChargeBytes(bytes));
  // Vectors double as they grow.
  return MemoryLimit::ChargeStructure(2 * bytes);
}

}  // namespace scanpad
