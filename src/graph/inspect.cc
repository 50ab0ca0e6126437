#include "graph/inspect.h"

#include "graph/analysis/analysis.h"
#include "graph/ir/describe.h"
#include "graph/ir/json.h"
#include "graph/model.h"
#include "onnx/decode.h"

namespace scanpad {
namespace {

void PutOpsets(const ModelProto& proto, std::string& json) {
  Put(json, R"("opsets":[)");
  for (const OpsetProto& opset : proto.opsets) {
    Put(json, "[");
    PutString(json, opset.domain.empty() ? "ai.onnx" : opset.domain);
    Put(json, "{}]", opset.version);
  }
  json += ']';
}

// The nodes of the main graph as the file has them. A call is folded if all of its nodes are.
Status PutMainGraph(const Graph& graph, const Findings& findings, std::string& json) {
  std::unordered_map<const Node*, std::string_view> reasons;
  for (const auto& [node, reason] : findings.invalid_nodes) reasons.emplace(node, reason);
  std::vector<uint8_t> runs(graph.frames.size());
  for (const Node& node : graph.main.nodes) {
    // A decided If is folded, but its branch is not.
    const bool is_left = !node.folded || node.taken != Node::kUndecided;
    for (uint32_t frame = node.frame; frame != 0 && is_left; frame = graph.frames[frame].parent)
      runs[frame] = 1;
  }
  size_t charged = json.size();
  Put(json, R"("graph":[)");
  for (const Node& node : graph.main.nodes) {
    if (node.frame != 0) continue;
    Put(json, R"({"folded":{})", node.folded && runs[node.callee] == 0);
    PutMember(json, "name", node.name);
    PutMember(json, "opType", FullOpType(*node.proto));
    if (const auto found = reasons.find(&node); found != reasons.end())
      PutMember(json, "invalid", found->second);
    PutStrings(json, "inputs", node.proto->inputs);
    PutStrings(json, "outputs", node.proto->outputs);
    Put(json, R"("captured":[)");
    for (const ValueId id : node.captured) PutString(json, graph.values[id].name);
    json += "]}";
    SCANPAD_TRY(ChargeText(json, charged));
  }
  json += ']';
  return {};
}

Status PutOperators(const std::vector<Node*>& nodes, std::string& json) {
  size_t charged = json.size();
  Put(json, R"("operators":[)");
  for (const Node* node : nodes) {
    // Link adds an Identity where a function returns one of its inputs. The file has no such node.
    if (node->proto->message.data() == nullptr) continue;
    Put(json, "[");
    PutString(json, FullOpType(*node->proto));
    Put(json, "{}]", node->unsupported);
  }
  json += ']';
  return ChargeText(json, charged);
}

Status PutPadsAndScans(const Graph& graph, const std::vector<Node*>& nodes, std::string& json) {
  Put(json, R"("nodes":[)");
  for (const Node* node : nodes) {
    if (node->op == nullptr || !IsPadOrScan(*node->proto)) continue;
    Put(json, "[");
    SCANPAD_TRY(DescribeNode(graph, *node, json));
    size_t charged = json.size();
    for (const Frame* frame = &graph.frames[node->frame]; frame->owner != nullptr;
         frame = &graph.frames[frame->parent]) {
      Put(json, "{");
      PutMember(json, "opType", FullOpType(*frame->owner));
      PutMember(json, "name", OwnerName(*frame));
      if (frame->function == nullptr) PutMember(json, "subgraph", frame->attribute);
      json += '}';
      SCANPAD_TRY(ChargeText(json, charged));
    }
    json += ']';
  }
  json += ']';
  return {};
}

}  // namespace

Status Inspect(Host& host, ByteRef file, uint64_t size, const LoadOptions& options, std::string& json) {
  const MemoryLimit limit(options.max_bytes);
  Buffer buffer;
  std::string_view bytes;
  ModelProto proto;
  Graph graph;
  SCANPAD_TRY(FetchFile(host, file, size, buffer, bytes));
  SCANPAD_TRY(DecodeModel(bytes, proto));
  Findings findings;
  SCANPAD_TRY(Analyse(host, proto, options, graph, &findings));
  std::vector<Node*> nodes;
  ListNodes(graph.main, nodes);
  json = "{";
  PutOpsets(proto, json);
  SCANPAD_TRY(PutMainGraph(graph, findings, json));
  SCANPAD_TRY(PutOperators(nodes, json));
  SCANPAD_TRY(PutPadsAndScans(graph, nodes, json));
  SCANPAD_TRY(DescribeInterface(graph, json));
  json += '}';
  return {};
}

}  // namespace scanpad
