#include "rewrite/report.h"

#include <algorithm>

#include "graph/json.h"

namespace scanpad::rewrite {
namespace {

constexpr size_t kMostListed = 50;

// A node with no name goes by that of its result.
std::string_view ShownName(const NodeProto& node) {
  return node.name.empty() && !node.outputs.empty() ? node.outputs[0] : node.name;
}

std::string InFunction(std::string_view function) {
  return function.empty() ? "" : Format(" in function {}", Quoted{function});
}

std::string ListOpenInputs(const Graph& graph) {
  std::string list;
  for (const GraphInput& input : graph.inputs) {
    const Value& value = graph.values[input.value];
    if (value.tensor.ranked && AllKnown(value.tensor.dims)) continue;
    AppendListed(list, Format("{} ({})", Quoted{value.name}, LayoutText(graph, value.tensor)));
  }
  return list;
}

}  // namespace

std::string ChangesAsJson(const std::vector<Change>& changes) {
  std::string json = "[";
  for (const Change& change : changes) {
    std::string description = change.description;
    if (change.removed > 0)
      Append(description, "; removed {} node{} that only it needed", change.removed,
             change.removed > 1 ? "s" : "");
    if (!change.function.empty()) Append(description, " (in function {})", Quoted{change.function});
    Put(json, "{");
    PutMember(json, "name", ShownName(*change.node));
    PutMember(json, "opType", change.node->op_type);
    PutMember(json, "description", description);
    json += '}';
  }
  return json += ']';
}

void Refusals::Add(const NodeProto& node, std::string_view function, const std::string& reason,
                   bool dims_may_help) {
  const auto [line, is_new] = seen_.insert(
      Format("{} node {}{}: {}", node.op_type, Quoted{ShownName(node)}, InFunction(function), reason));
  if (is_new) lines_.push_back(&*line);
  dims_may_help_ = dims_may_help_ || dims_may_help;
}

Status Refusals::status(const Graph& graph) const {
  const size_t count = lines_.size();
  if (count == 0) return {};
  std::string text;
  for (size_t i = 0; i < std::min(count, kMostListed); ++i) Append(text, " {}.", *lines_[count - 1 - i]);
  if (count > kMostListed) Append(text, " And {} more.", count - kMostListed);
  if (dims_may_help_) {
    const std::string open = ListOpenInputs(graph);
    if (open.empty()) {
      text +=
          " The dims of every input are known, so that depends on their values, or on an operator whose "
          "result has no declared type and shape.";
    } else {
      Append(text, " It may help to give inputDims for {}.", open);
    }
  }
  text.pop_back();
  return Unsupported("{} node{} cannot be rewritten.{}", count, count > 1 ? "s" : "", text);
}

}  // namespace scanpad::rewrite
