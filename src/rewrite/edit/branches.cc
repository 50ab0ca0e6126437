#include "rewrite/edit/branches.h"

#include <set>

#include "onnx/encode.h"

namespace scanpad::rewrite {
namespace {

// A stub needs Expand, an Add that broadcasts and a Cast to strings. This opset is the first to have them
// all.
constexpr int64_t kFirstOpsetWithStubs = 9;

class StubWriter {
 public:
  explicit StubWriter(const std::function<std::string()>& fresh_name) : fresh_name_(fresh_name) {}

  std::string Zeros(DType type, const Tensor& like) {
    Dims dims = like.dims;
    for (int64_t& dim : dims) dim = IsKnown(dim) ? dim : 1;
    const std::string zero(type == DType::kString ? 0 : SizeOf(type), '\0');
    const std::string element = Store(Constant::Filled(type, {}, zero));
    return dims.empty() ? element : Op("Expand", {element, Ints(dims)});
  }

  // Reshapes one element to dims that are all 2 or 3. They come from the condition, so that the failure
  // waits for a run. The node's name is what a runtime shows in its error.
  std::string Failure(std::string_view condition, DType type, size_t rank) {
    const std::string flag = Op("Reshape", {CastTo(DType::kInt64, std::string(condition)), Ints({1})});
    const std::string shape = Op("Add", {flag, Ints(Dims(std::max<size_t>(rank, 1), 2))});
    return CastTo(
        type, Op("Reshape", {flag, shape},
                 BytesField(field::kNodeName, "this branch cannot run at the model's fixed dims: " + shape)));
  }

  void AddOutput(const std::string& name, DType type) {
    fields_ += BytesField(field::kGraphOutput, ValueInfo(name, type, nullptr));
  }

  std::string Finish() { return fields_ + BytesField(field::kGraphName, fresh_name_()); }

 private:
  std::string Op(const char* op_type, const std::vector<std::string>& inputs,
                 const std::string& others = {}) {
    std::string node;
    for (const std::string& input : inputs) node += BytesField(field::kNodeInput, input);
    std::string result = fresh_name_();
    fields_ += BytesField(field::kGraphNode, node + BytesField(field::kNodeOutput, result) +
                                                 BytesField(field::kNodeOpType, op_type) + others);
    return result;
  }
  std::string Store(const Constant& constant) {
    return Op("Constant", {}, TensorAttribute("value", constant.message));
  }
  std::string Ints(const Dims& values) { return Store(Constant::OfInts(Dims{std::ssize(values)}, values)); }
  std::string CastTo(DType type, const std::string& input) {
    return Op("Cast", {input}, IntAttribute("to", static_cast<int64_t>(type)));
  }

  const std::function<std::string()>& fresh_name_;
  std::string fields_;
};

}  // namespace

Status FailingBranches::Find(const Graph& graph, const Findings& findings, const Findings& without_dims) {
  reasons_.resize(graph.frames.size());
  std::set<std::pair<uint32_t, const NodeProto*>> always_invalid;
  for (const auto& [node, reason] : without_dims.invalid_nodes)
    always_invalid.emplace(node->frame, node->proto);
  for (const auto& [node, reason] : findings.invalid_nodes)
    invalid_.emplace(node, Invalid{&reason, !always_invalid.contains({node->frame, node->proto})});
  const std::string* const outside_ifs = Visit(graph.main, false);
  const std::string* const reason = outside_ifs != nullptr ? outside_ifs : loop_failure_;
  return reason == nullptr
             ? Status()
             : InvalidArgument("inputDims gives dims at which the model cannot run: {}", *reason);
}

const std::string* FailingBranches::Visit(const Block& block, bool never_runs) {
  for (const Node& node : block.nodes) {
    // Replacing a branch that never runs is always safe, so there any invalid node counts.
    if (const auto found = invalid_.find(&node);
        found != invalid_.end() && (never_runs || found->second.is_caused_by_dims))
      return found->second.reason;
    size_t failing = 0;
    for (size_t i = 0; i < node.branches.size(); ++i) {
      const bool is_ruled_out = node.taken != Node::kUndecided && node.taken != i;
      const std::string* const reason = Visit(node.branches[i], never_runs || is_ruled_out);
      if (reason == nullptr) continue;
      if (never_runs || node.taken == i) return reason;
      if (node.op == nullptr) {
        loop_failure_ = reason;
        continue;
      }
      if (!is_ruled_out && ++failing == node.branches.size()) return reason;
      reasons_[node.branches[i].scope] = reason;
    }
  }
  return nullptr;
}

std::optional<std::string> MakeStubBranch(const Graph& graph, const Node& node, size_t index,
                                          const std::function<std::string()>& fresh_name) {
  if (graph.frames[node.frame].opset < kFirstOpsetWithStubs) return {};
  const GraphProto& old_branch = *graph.frames[node.branches[index].scope].graph;
  StubWriter writer(fresh_name);
  for (size_t i = 0; i < node.results.size(); ++i) {
    const Tensor& other = graph.values[node.branches[1 - index].results[i]].tensor;
    const DType type =
        other.type != DType::kUnknown ? other.type : TypeOfCode(old_branch.outputs[i].elem_type);
    if (!old_branch.outputs[i].is_tensor || !Has(types::kAll13, type)) return {};
    writer.AddOutput(node.taken != Node::kUndecided
                         ? writer.Zeros(type, other)
                         : writer.Failure(node.proto->inputs[0], type, other.rank()),
                     type);
  }
  return writer.Finish();
}

}  // namespace scanpad::rewrite
