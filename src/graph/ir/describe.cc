#include "graph/ir/describe.h"

#include <algorithm>

#include "graph/ir/json.h"

namespace scanpad {
namespace {

// The elements of a setting, such as `pads`, are described up to this size. A longer setting cannot be valid,
// except as the value of a Constant.
constexpr size_t kMaxSettingBytes = 4096;

// Parsing the JSON takes many times its size in JavaScript, which cannot recover if its heap runs out.
constexpr size_t kMaxDescriptionBytes = size_t{256} << 20;

class Writer {
 public:
  Writer(const Graph& graph, bool in_full, std::string& json)
      : graph_(graph), in_full_(in_full), json_(json) {}

  Status Charge() { return ChargeText(json_, charged_); }

  // Writes a tensor's name, type and dims as an object, which the caller must close.
  Status OpenTensor(std::string_view name, const Tensor& tensor) {
    Put(json_, "{");
    PutMember(json_, "name", name);
    Put(json_, R"("type":{})", static_cast<int>(tensor.type));
    if (!tensor.ranked) return Charge();
    Put(json_, R"("dims":[)");
    for (const int64_t dim : tensor.dims) {
      if (IsKnown(dim)) Put(json_, "{}", dim);
      if (!IsKnown(dim)) PutString(json_, SymbolicName(graph_, dim));
      SCANPAD_TRY(Charge());
    }
    json_ += ']';
    return Charge();
  }

  Status PutElements(const Tensor& tensor) {
    SCANPAD_TRY(MemoryLimit::ChargeStructure(uint64_t{6} * tensor.bytes()));
    Put(json_, R"("hex":")");
    for (const uint8_t byte : std::span(tensor.data(), tensor.bytes())) {
      for (const int digit : {byte >> 4, byte & 15}) json_ += "0123456789abcdef"[digit];
    }
    json_ += '"';
    charged_ = json_.size();
    return {};
  }

  // Writes the value `id`. `setting` is its name in the node's config, if it has one.
  Status PutValue(ValueId id, const char* setting = nullptr) {
    if (id == kNoValue) {
      Put(json_, "null");
      return {};
    }
    const Value& value = graph_.values[id];
    SCANPAD_TRY(OpenTensor(value.name, value.tensor));
    Put(json_, R"("id":{})", id);
    if (value.ambiguous && !graph_.frames.empty()) PutMember(json_, "selector", Selector(value));
    if (setting != nullptr) PutMember(json_, "setting", setting);
    if (value.is_constant() &&
        (in_full_ || (setting != nullptr && value.tensor.bytes() <= kMaxSettingBytes))) {
      SCANPAD_TRY(PutElements(value.tensor));
    }
    json_ += '}';
    return {};
  }

  Status PutValues(const char* key, const std::vector<ValueId>& ids) {
    Put(json_, R"("{}":[)", key);
    for (const ValueId id : ids) SCANPAD_TRY(PutValue(id));
    json_ += ']';
    return {};
  }

  Status PutNode(const Node& node) {
    const Op& op = *node.op;
    Put(json_, R"({"opType":"{}","version":{})", op.name, node.version->since);
    PutMember(json_, "name", node.name);
    Put(json_, R"("arguments":[)");
    for (size_t i = 0; i < node.inputs.size(); ++i) {
      SCANPAD_TRY(PutValue(node.inputs[i], op.input(i).is(InputSpec::kSetting) ? op.input(i).name : nullptr));
    }
    json_ += R"(],"attributes":[)";
    for (size_t i = 0; i < node.attributes.size(); ++i) {
      if (node.attributes[i] != kNoValue) SCANPAD_TRY(PutValue(node.attributes[i], op.attributes[i].name));
    }
    json_ += R"(],"branches":[)";
    for (const Block& branch : node.branches) SCANPAD_TRY(PutBlock(branch));
    json_ += ']';
    SCANPAD_TRY(PutValues("results", node.results));
    json_ += '}';
    return {};
  }

  Status PutBlock(const Block& block) {
    Put(json_, R"({"nodes":[)");
    for (const Node& node : block.nodes) SCANPAD_TRY(PutNode(node));
    json_ += ']';
    SCANPAD_TRY(PutValues("results", block.results));
    if (!block.failure.ok()) {
      Put(json_, R"("failureCode":{})", static_cast<int>(block.failure.code()));
      PutMember(json_, "failure", block.failure.message());
    }
    if (&block == &graph_.main) {
      std::vector<ValueId> defaults(graph_.inputs.size());
      std::ranges::transform(graph_.inputs, defaults.begin(), &GraphInput::fallback);
      SCANPAD_TRY(PutValues("defaults", defaults));
    }
    json_ += '}';
    return {};
  }

 private:
  const Graph& graph_;
  bool in_full_;
  std::string& json_;
  size_t charged_ = json_.size();
};

}  // namespace

Status ChargeText(const std::string& json, size_t& charged) {
  constexpr size_t kGrowthFactor = 3;
  if (json.size() > kMaxDescriptionBytes) {
    return OutOfMemory("the description of the model is longer than the limit of {} bytes",
                       kMaxDescriptionBytes);
  }
  return MemoryLimit::ChargeStructure(uint64_t{kGrowthFactor} *
                                      (json.size() - std::exchange(charged, json.size())));
}

Status DescribeNode(const Graph& graph, const Node& node, std::string& json) {
  return Writer(graph, false, json).PutNode(node);
}

Status DescribeInterface(const Graph& graph, std::string& json) {
  Writer writer(graph, false, json);
  Put(json, R"("inputs":[)");
  for (const GraphInput& input : graph.inputs) {
    SCANPAD_TRY(writer.OpenTensor(graph.values[input.value].name, graph.values[input.value].tensor));
    Put(json, R"("id":{},"position":{},"optional":{}})", input.value, input.position,
        input.fallback != kNoValue);
  }
  json += R"(],"outputs":[)";
  for (const GraphOutput& output : graph.outputs) {
    SCANPAD_TRY(writer.OpenTensor(output.name, output.layout));
    json += '}';
  }
  json += ']';
  PutStrings(json, "strings", graph.strings);
  return {};
}

Status DescribeProgram(const Graph& graph, bool in_full, std::string& json) {
  return Writer(graph, in_full, json).PutBlock(graph.main);
}

void AppendRange(std::string& json, std::string_view tensor, const ExternalRange& range) {
  Put(json, R"({"offset":{},"length":{})", range.offset, range.length);
  PutMember(json, "tensor", tensor);
  PutMember(json, "location", range.location);
  json += '}';
}

}  // namespace scanpad
