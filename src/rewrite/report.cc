#include "rewrite/report.h"

#include <algorithm>

#include "graph/ir/json.h"

namespace scanpad::rewrite {
namespace {

constexpr size_t kMaxListedRefusals = 50;

// A node with no name goes by that of its result.
std::string_view ShownName(const NodeProto& node) {
  return node.name.empty() && !node.outputs.empty() ? node.outputs[0] : node.name;
}

void PutChange(const Change& change, std::string& json) {
  std::string description = change.description;
  if (change.removed > 0)
    Append(description, "; removed {} node{} that only it needed", change.removed,
           change.removed > 1 ? "s" : "");
  if (!change.function.empty()) Append(description, " (in function {})", Quoted{change.function});
  OpenEntry(*change.node, description, json);
  json += '}';
}

void PutRemaining(const Graph& graph, const Remaining& remaining, std::string& json) {
  OpenEntry(*remaining.node, remaining.description, json);
  Put(json, R"("open":[)");
  for (const ValueId id : remaining.open_tensors) {
    const Value& value = graph.values[id];
    Put(json, "{");
    PutMember(json, "name", value.name);
    std::vector<std::string> dims;
    for (const int64_t dim : value.tensor.dims)
      dims.push_back(IsKnown(dim) ? Format("{}", dim) : SymbolicName(graph, dim));
    if (value.tensor.ranked) PutStrings(json, "dims", dims);
    json += '}';
  }
  json += "]}";
}

}  // namespace

std::string Report::ToJson(const Graph& graph) const {
  std::string json = R"({"changes":[)";
  for (const Change& change : changes) PutChange(change, json);
  json += R"(],"remaining":[)";
  for (const Remaining& each : remaining) PutRemaining(graph, each, json);
  json += ']';
  PutStrings(json, "notes", notes);
  return json += '}';
}

void OpenEntry(const NodeProto& node, std::string_view description, std::string& json) {
  Put(json, "{");
  PutMember(json, "name", ShownName(node));
  PutMember(json, "opType", node.op_type);
  PutMember(json, "description", description);
}

std::string NodeLabel(const NodeProto& node, std::string_view function) {
  return Format("{} node {}{}", node.op_type, Quoted{ShownName(node)},
                function.empty() ? "" : Format(" in function {}", Quoted{function}));
}

void Refusals::Add(const NodeProto& node, std::string_view function, const std::string& reason) {
  const auto [line, is_new] = seen_.insert(Format("{}: {}", NodeLabel(node, function), reason));
  if (is_new) lines_.push_back(&*line);
}

Status Refusals::status() const {
  const size_t count = lines_.size();
  if (count == 0) return {};
  std::string text;
  for (size_t i = 0; i < std::min(count, kMaxListedRefusals); ++i)
    Append(text, " {}.", *lines_[count - 1 - i]);
  if (count > kMaxListedRefusals) Append(text, " And {} more.", count - kMaxListedRefusals);
  text.pop_back();
  return Unsupported("{} node{} cannot be rewritten.{}", count, count > 1 ? "s" : "", text);
}

}  // namespace scanpad::rewrite
