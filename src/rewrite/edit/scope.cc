#include "rewrite/edit/scope.h"

#include "onnx/encode.h"
#include "onnx/fields.h"

namespace scanpad::rewrite {

Scope::Scope(const GraphProto& graph, Scope* outer) : graph_(graph), outer_(outer) {
  for (const ValueInfoProto& input : graph.inputs) Define(input.name).is_input = true;
  for (const TensorProto& initializer : graph.initializers)
    Define(initializer.name).initializer = &initializer;
  for (const NodeProto& node : graph.nodes) {
    for (const std::string_view output : node.outputs) Define(output).producer = &node;
  }
  for (const ValueInfoProto& output : graph.outputs) Pin(output.name);
  // An annotation names the scale and zero point of a tensor, so those must stay.
  for (const std::string_view annotation : annotations()) {
    for (const std::string_view entry : ContentsOf(annotation, field::kAnnotationParameter)) {
      for (const std::string_view name : ContentsOf(entry, field::kEntryValue)) Pin(name);
    }
  }
  // Nodes are visited last to first, on the assumption that readers come after what they read. In a file
  // whose nodes are out of order, a result with an earlier reader is pinned.
  for (const NodeProto& node : graph.nodes) {
    ForEachName(node, [&](std::string_view name) {
      Definition* const read = FindOwn(name);
      if (read != nullptr && read->producer != nullptr && read->producer >= &node) read->is_pinned = true;
    });
  }
}

std::vector<std::string_view> Scope::annotations() const {
  return ContentsOf(graph_.message, field::kGraphAnnotation);
}

Definition& Scope::Define(std::string_view name) {
  const auto [entry, is_new] = index_.emplace(name, static_cast<uint32_t>(definitions_.size()));
  if (is_new) definitions_.emplace_back().name = name;
  return definitions_[entry->second];
}

Definition* Scope::FindOwn(std::string_view name) {
  const auto found = index_.find(name);
  return name.empty() || found == index_.end() ? nullptr : &definitions_[found->second];
}

Definition* Scope::Find(std::string_view name) {
  for (Scope* scope = this; scope != nullptr; scope = scope->outer_) {
    if (Definition* const found = scope->FindOwn(name)) return found;
  }
  return nullptr;
}

void Scope::Pin(std::string_view name) {
  if (Definition* const found = Find(name)) found->is_pinned = true;
}

uint32_t Scope::ReleasedBy(const NodeProto& node) {
  uint32_t change = kNoChange;
  for (const std::string_view output : node.outputs) {
    const Definition* const result = FindOwn(output);
    if (result == nullptr) continue;
    if (result->is_needed()) return kNoChange;
    change = std::min(change, result->released_by);
  }
  return change;
}

}  // namespace scanpad::rewrite
