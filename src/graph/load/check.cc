#include <algorithm>
#include <unordered_set>

#include "core/unreachable.h"
#include "graph/load/phases.h"
#include "ops/registry.h"

namespace scanpad {
namespace {

// From this opset on, the registry has every version of its operators. So if an operator has no version at
// the model's opset, the error is kInvalidModel from opset 9 on, where ONNX has none either, and kUnsupported
// below 9, where scanpad may just lack an old version.
constexpr int64_t kFirstCompleteOpset = 9;

const char* NameOf(AttributeType type) {
  switch (type) {
    case AttributeType::kFloat: return "a float";
    case AttributeType::kInt: return "an int";
    case AttributeType::kString: return "a string";
    case AttributeType::kTensor: return "a tensor";
    case AttributeType::kGraph: return "a graph";
    case AttributeType::kFloats: return "a list of floats";
    case AttributeType::kInts: return "a list of ints";
    case AttributeType::kStrings: return "a list of strings";
    case AttributeType::kSparseTensor: return "a sparse tensor";
    case AttributeType::kOther: return "of another type";
  }
  Unreachable();
}

bool InVersion(const AttributeSpec& spec, const Node& node) {
  return spec.since <= node.version->since && node.version->since <= spec.until;
}

Status UnknownAttribute(const Node& node, std::string_view name) {
  std::string list;
  for (const AttributeSpec& spec : node.op->attributes) {
    if (InVersion(spec, node)) AppendListed(list, spec.name);
  }
  return InvalidModel("{}-{} has no attribute {}; it has {}", node.op->name, node.version->since,
                      Quoted{name}, list.empty() ? "none" : list.c_str());
}

Status BindAttributes(Graph& graph, Node& node) {
  const auto specs = node.op->attributes;
  node.attributes.assign(specs.size(), kNoValue);
  uint32_t given = 0;
  size_t branch = 0;
  for (const auto& [name, value] : node.given) {
    const AttributeProto& attribute = *value;
    const auto spec = std::ranges::find_if(
        specs, [&](const auto& each) { return name == each.name && InVersion(each, node); });
    if (spec == specs.end()) return UnknownAttribute(node, name);
    const auto index = static_cast<size_t>(spec - specs.begin());
    if ((given >> index & 1) != 0) return InvalidModel("the attribute {} is given twice", spec->name);
    const bool is_graph = spec->type == AttributeType::kGraph;
    if (attribute.type != spec->type || attribute.graphs.size() != (is_graph ? 1 : 0)) {
      return InvalidModel("the attribute {} is {}, and must be {}", spec->name, NameOf(attribute.type),
                          NameOf(spec->type));
    }
    if (is_graph) {
      if (!node.branches[branch++].inputs.empty())
        return InvalidModel("{} has inputs, and a branch takes none", spec->name);
      // Link keeps the file's order, so swap if else_branch came before then_branch.
      if (given > 1U << index) std::swap(node.branches[0], node.branches[1]);
    } else {
      node.attributes[index] = graph.AddValue(spec->name, Value::Origin::kStored, 0);
      graph.values.back().stored = &attribute.value;
    }
    given |= 1U << index;
  }
  for (size_t i = 0; i < specs.size(); ++i) {
    if (specs[i].required && (given >> i & 1) == 0)
      return InvalidModel("the attribute {} is required", specs[i].name);
  }
  return {};
}

// The name of the attribute that supplies `input` in old versions, such as "pads" in Pad-2.
const char* AttributeNameFor(const Node& node, size_t input) {
  const AttributeSpec* soonest = nullptr;
  for (const AttributeSpec& spec : node.op->attributes) {
    if (spec.input == input && InVersion(spec, node) && (soonest == nullptr || spec.until < soonest->until))
      soonest = &spec;
  }
  return soonest != nullptr ? soonest->name : node.op->input(input).name;
}

Status CheckInputs(Node& node) {
  const Op& op = *node.op;
  const bool variadic = op.inputs.back().is(InputSpec::kVariadic);
  while (!node.inputs.empty() && node.inputs.back() == kNoValue) node.inputs.pop_back();
  const size_t max_inputs = std::ranges::count_if(
      op.inputs, [&](const InputSpec& spec) { return spec.since <= node.version->since; });
  if (node.inputs.size() > max_inputs && !variadic) {
    return InvalidModel("it has {} inputs, but {}-{} takes at most {}", node.inputs.size(), op.name,
                        node.version->since, max_inputs);
  }
  for (size_t i = 0; i < std::max(op.inputs.size(), node.inputs.size()); ++i) {
    size_t sources = i < node.inputs.size() && node.inputs[i] != kNoValue ? 1 : 0;
    for (size_t a = 0; a < op.attributes.size(); ++a) {
      sources +=
          op.attributes[a].input == i && i < op.inputs.size() && node.attributes[a] != kNoValue ? 1 : 0;
    }
    if (sources > 1)
      return InvalidModel("{} is given more than once, as an input or an attribute", op.input(i).name);
    if (sources == 0 && !op.input(i).is(InputSpec::kOptional)) {
      return InvalidModel("the {} {} is required", i < max_inputs || variadic ? "input" : "attribute",
                          i < max_inputs || variadic ? op.input(i).name : AttributeNameFor(node, i));
    }
  }
  return {};
}

Status CheckSignature(Graph& graph, Node& node) {
  SCANPAD_TRY(BindAttributes(graph, node));
  SCANPAD_TRY(CheckInputs(node));
  for (const Block& branch : node.branches) {
    if (branch.results.size() == node.results.size()) continue;
    return InvalidModel("it has {} outputs, but a branch gives {}", node.results.size(),
                        branch.results.size());
  }
  if (node.results.size() == 1 || node.op->is(Op::kBranches)) return {};
  return InvalidModel("it has {} outputs, and must have 1", node.results.size());
}

Status CheckOpset(int64_t opset, const Node& node) {
  if (opset <= 0) return InvalidModel("the model imports no opset of the standard domain");
  if (node.version == nullptr) {
    return {opset < kFirstCompleteOpset ? Code::kUnsupported : Code::kInvalidModel,
            "it needs opset {} or later, but the model imports opset {}",
            {node.op->versions[0].since, opset}};
  }
  if (opset <= kMaxOpset) return {};
  return Unsupported("the model imports opset {}, and scanpad knows up to {}", opset, kMaxOpset);
}

const Op* OpOf(const Node& node) {
  return node.proto->domain.empty() ? FindOp(node.proto->op_type) : nullptr;
}

Status RefuseUnsupported(const std::vector<Node*>& nodes) {
  std::unordered_set<std::string, NameHash> listed;
  std::string list;
  for (const Node* node : nodes) {
    if (OpOf(*node) != nullptr) continue;
    const std::string name = FullOpType(*node->proto);
    if (listed.insert(name).second) AppendListed(list, Quoted{name});
  }
  if (list.empty()) return {};
  return Unsupported(
      "the model uses operators that scanpad does not run: {}. Select a part without them by tensor name, "
      "with the options inputs and outputs; inspectModel lists the Pad and scan nodes",
      list);
}

}  // namespace

Status Bind(Graph& graph, Node& node) {
  node.op = OpOf(node);
  if (node.op == nullptr) return {};
  const int64_t opset = graph.frames[node.frame].opset;
  node.version = VersionAt(*node.op, opset);
  Status status = CheckOpset(opset, node);
  Status signature = node.version != nullptr ? CheckSignature(graph, node) : Status();
  const bool bound = node.version != nullptr && signature.ok();
  if (status.ok()) status = std::move(signature);
  if (!status.ok()) status = status.In(Label(graph, node));
  if (!bound) node.op = nullptr;
  return status;
}

Status Check(Graph& graph) {
  std::vector<Node*> nodes;
  ListNodes(graph.main, nodes);
  SCANPAD_TRY(RefuseUnsupported(nodes));
  for (Node* node : nodes) SCANPAD_TRY(Bind(graph, *node));
  return {};
}

}  // namespace scanpad
