#include "rewrite/edit/editor.h"

#include <algorithm>
#include <ranges>

#include "onnx/fields.h"
#include "rewrite/edit/external.h"

namespace scanpad::rewrite {
namespace {

// New names start with the name of the replaced node, unless it is longer than this.
constexpr size_t kMaxStemLength = 96;
// Bypass writes the data's name into each reader of the removed node, so a longer name could multiply the
// size of the file.
constexpr size_t kMaxAliasLength = 1024;
// onnxruntime 1.24 loses a larger initializer of a branch when it inlines the If, and the model does not
// load. Smaller ones stay beside their readers, where ONNX's shape inference finds them.
constexpr size_t kMaxBytesInSubgraph = 127;

std::string_view CurrentName(const Definition& definition) {
  return definition.alias != nullptr ? definition.alias->name : definition.name;
}

// What a node has beside its meaning: its name, doc string, metadata, unknown fields, and the
// attributes that ONNX ignores.
std::string InheritedFields(const NodeProto& node) {
  std::string fields = FieldsExcept(
      node.message, {field::kNodeInput, field::kNodeOutput, field::kNodeOpType, field::kNodeAttribute});
  for (const AttributeProto& attribute : node.attributes) {
    if (attribute.name.starts_with("__")) fields += BytesField(field::kNodeAttribute, attribute.message);
  }
  return fields;
}

}  // namespace

Editor::Editor(Kind kind, const GraphProto& outermost, std::string_view message)
    : kind_(kind), message_(message) {
  CountNames(outermost);
}

void Editor::CountNames(const GraphProto& graph) {
  for (const ValueInfoProto& info : graph.value_infos) name_counts_.emplace(info.name, 0);
  for (const ValueInfoProto& input : graph.inputs) ++name_counts_[input.name];
  for (const TensorProto& initializer : graph.initializers) ++name_counts_[initializer.name];
  for (const NodeProto& node : graph.nodes) {
    name_counts_.emplace(node.name, 0);
    for (const std::string_view output : node.outputs) ++name_counts_[output];
    for (const AttributeProto& attribute : node.attributes) {
      for (const GraphProto& subgraph : attribute.graphs) CountNames(subgraph);
    }
  }
}

std::string Editor::FreshName(const NodeProto& node, std::string_view role) {
  const std::string_view stem =
      node.name.empty() || node.name.size() > kMaxStemLength ? node.op_type : node.name;
  std::string name;
  do {
    name = Format("{}_{}_{}", stem, role, fresh_names_++);
  } while (name_counts_.contains(name));
  return name;
}

bool Editor::IsStored(Scope& scope, std::string_view name) const {
  const Definition* const found = scope.Find(name);
  if (found == nullptr) return false;
  if (found->initializer != nullptr)
    return found->initializer->sparse_values == nullptr && !IsExternalInFile(*found->initializer);
  return kind_ == Kind::kFunction && found->producer != nullptr && found->producer->op_type == "Constant";
}

std::string Editor::Store(Scope& scope, const NodeProto& node, const Constant& constant) {
  const bool is_outermost =
      scope.is_outermost() || kind_ == Kind::kOldGraph || constant.message.size() > kMaxBytesInSubgraph;
  const std::string_view holder = is_outermost ? message_ : scope.graph().message;
  std::string own_name;
  std::string& name = constant.is_shared
                          ? stored_[IntField(1, holder.data() - message_.data()) + constant.message]
                          : own_name;
  if (!name.empty()) return name;
  name = FreshName(node, "constant");
  if (kind_ == Kind::kFunction && is_outermost) {
    const std::string fields = BytesField(field::kNodeOutput, name) +
                               BytesField(field::kNodeOpType, "Constant") +
                               TensorAttribute("value", constant.message);
    edits_.Prepend(holder, BytesField(field::kFunctionNode, fields));
    return name;
  }
  edits_.Append(holder, BytesField(field::kGraphInitializer, constant.Named(name)));
  if (kind_ == Kind::kOldGraph)
    edits_.Append(holder, BytesField(field::kGraphInput, ValueInfo(name, constant.type, &constant.dims)));
  return name;
}

void Editor::Keep(Scope& scope, const NodeProto& node) {
  for (const std::string_view name : node.inputs) {
    Definition* const input = scope.Find(name);
    if (input == nullptr) continue;
    input->is_read = true;
    reads_.push_back({name, input});
  }
}

void Editor::Remove(Scope& scope, const NodeProto& node, uint32_t change) {
  ForEachName(node, [&](std::string_view name) {
    if (Definition* const input = scope.Find(name)) input->released_by = change;
  });
  for (const std::string_view name : node.outputs) {
    if (Definition* const result = scope.FindOwn(name)) result->is_removed = true;
  }
  edits_.Remove(node.message);
}

// Makes the readers of a node's result read its data instead. It declines if the result must keep its
// name, or if a subgraph defines another tensor with the data's name.
bool Editor::Bypass(Scope& scope, const NodeProto& node) {
  Definition* const result = scope.FindOwn(node.outputs[0]);
  Definition* const data = scope.Find(node.inputs[kData]);
  if (result == nullptr || result->is_pinned) return false;
  const uint32_t own_count = (data->is_input && data->initializer != nullptr) ? 2 : 1;
  if (name_counts_[data->name] > own_count || data->name.size() > kMaxAliasLength) return false;
  result->alias = data;
  data->is_read = true;
  bypassed_.push_back(result);
  return true;
}

void Editor::Replace(Scope& scope, const NodeProto& node, Replacement replacement, uint32_t change) {
  if (replacement.steps.empty()) {
    if (Bypass(scope, node)) return Remove(scope, node, change);
    replacement.Add(Step{"Identity", {Ref::To(kData)}, {}});
  }
  const bool in_function = kind_ == Kind::kFunction && scope.is_outermost();
  Pending pending{&node, in_function ? field::kFunctionNode : field::kGraphNode, {}, {}, {}};
  for (size_t i = 0; i < node.inputs.size(); ++i) {
    Definition* const input = scope.Find(node.inputs[i]);
    if (input == nullptr) continue;
    input->released_by = change;
    if (i >= kInputCount) continue;
    input->is_read = input->is_read || replacement.reads(static_cast<Input>(i));
    pending.inputs[i] = input;
  }
  for (const Constant& constant : std::exchange(replacement.constants, {}))
    pending.naming.constants.push_back(Store(scope, node, constant));
  for (const Step& step : replacement.steps) pending.naming.results.push_back(FreshName(node, step.op_type));
  pending.replacement = std::move(replacement);
  pending_.push_back(std::move(pending));
}

// Each new node is named like its result, except the `successor`, which takes over the old node's name and
// metadata. That is the step with the original operator, or else the last one.
void Editor::Write(Pending& pending) {
  const NodeProto& node = *pending.node;
  const std::vector<Step>& steps = pending.replacement.steps;
  Naming& naming = pending.naming;
  for (size_t i = 0; i < kInputCount; ++i) {
    if (pending.inputs[i] != nullptr) naming.inputs[i] = CurrentName(*pending.inputs[i]);
  }
  const std::string last_name = std::exchange(naming.results.back(), node.outputs[0]);
  const size_t successor =
      std::ranges::find_if(steps.begin(), steps.end() - 1, &Step::is_original) - steps.begin();
  std::string fields;
  for (size_t i = 0; i < steps.size(); ++i) {
    const std::string rest =
        i == successor ? InheritedFields(node)
                       : BytesField(field::kNodeName, i + 1 < steps.size() ? naming.results[i] : last_name);
    fields += BytesField(pending.node_field, EncodeStep(pending.replacement, i, naming) + rest);
  }
  edits_.Replace(node.message, std::move(fields));
  pending = {};
}

void Editor::RemoveUnread(Scope& scope) {
  for (Definition& each : scope.definitions()) {
    const bool is_plain =
        each.initializer != nullptr && each.initializer->sparse_values == nullptr && !each.is_input;
    if (!is_plain || each.is_needed() || each.released_by == kNoChange) continue;
    each.is_removed = true;
    edits_.Remove(each.initializer->message);
  }
  for (const ValueInfoProto& info : scope.graph().value_infos) {
    const Definition* const described = scope.Find(info.name);
    if (described != nullptr && described->is_removed) edits_.Remove(info.message);
  }
  for (const std::string_view annotation : scope.annotations()) {
    for (const std::string_view name : ContentsOf(annotation, field::kAnnotationTensor)) {
      const Definition* const annotated = scope.Find(name);
      if (annotated != nullptr && annotated->is_removed) edits_.Remove(annotation);
    }
  }
}

void Editor::Finish() {
  // Shortens chains of aliases, c -> b -> a, to c -> a. In the file's order, b is done before c.
  for (Definition* const result : std::views::reverse(bypassed_)) {
    if (result->alias->alias != nullptr) result->alias = result->alias->alias;
  }
  for (const auto& [name, definition] : reads_) {
    if (definition->alias != nullptr)
      edits_.Replace(name, BytesField(field::kNodeInput, definition->alias->name));
  }
  for (Pending& pending : pending_) Write(pending);
  for (Scope& scope : scopes_) RemoveUnread(scope);
}

}  // namespace scanpad::rewrite
