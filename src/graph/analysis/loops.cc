#include "graph/analysis/loops.h"

#include <utility>

namespace scanpad {
namespace {

constexpr uint64_t kRankVaries = UINT64_MAX;
constexpr int kMaxFailedAttempts = 3;

// A Loop's body takes (iteration, condition, carried...) and gives (condition, carried..., stacked...).
// A Scan's takes (carried..., slices...) and gives (carried..., stacked...). Each node's inputs line
// up with its body's, and its outputs are (carried..., stacked...).
struct Signature {
  bool is_loop;
  size_t first_input;
  size_t first_result;
  // The number of carried tensors, or -1 if the node is not a well-formed Loop or Scan.
  int64_t carried = -1;
};

Signature SignatureOf(const Node& node, Query& query) {
  constexpr int64_t kFirstUnbatchedScan = 9;
  const bool is_loop = node.proto->op_type == "Loop";
  Signature signature{is_loop, is_loop ? 2U : 0U, is_loop ? 1U : 0U};
  const Block& body = node.branches[0];
  const bool is_scan = node.proto->op_type == "Scan" && query.opset() >= kFirstUnbatchedScan;
  const int64_t others = is_loop ? 2 : query.Int("num_scan_inputs", 0);
  const int64_t carried = static_cast<int64_t>(body.inputs.size()) - others;
  if ((is_loop || is_scan) && node.branches.size() == 1 && others > 0 &&
      body.results.size() == signature.first_result + node.results.size() &&
      std::cmp_less_equal(carried, node.results.size()))
    signature.carried = carried;
  return signature;
}

int64_t AxisAt(const Dims& axes, size_t index) { return index < axes.size() ? axes[index] : 0; }

bool IsTrue(const Tensor& flag) {
  return flag.type == DType::kBool && flag.has_elements() && flag.count() == 1 && *flag.data() != 0;
}

// The Loop's trip count if its condition is always true, and otherwise an unknown dim.
int64_t IterationCount(const Block& body, Query& query, const Graph& graph) {
  const bool continues = body.results[0] == body.inputs[1] || IsTrue(graph.values[body.results[0]].tensor);
  const int64_t limit = query.Scalar(0);
  return continues && (!query.Has(1) || IsTrue(query.In(1))) && IsKnown(limit) ? limit : kUnknownDim;
}

}  // namespace

bool Loops::Enter(const Node& node, Query& query, Graph& graph) {
  const Signature signature = SignatureOf(node, query);
  if (signature.carried < 0) return false;
  varying_.resize(graph.values.size());
  const std::vector<ValueId>& inputs = node.branches[0].inputs;
  const size_t first_slice = signature.first_input + static_cast<size_t>(signature.carried);
  const Dims axes = query.Ints("scan_input_axes");
  if (signature.is_loop) {
    graph.values[inputs[0]].tensor.type = DType::kInt64;
    graph.values[inputs[1]].tensor.type = DType::kBool;
  }
  for (size_t i = signature.first_input; i < inputs.size(); ++i) {
    Tensor& tensor = graph.values[inputs[i]].tensor;
    const uint64_t varying =
        failed_attempts_ == kMaxFailedAttempts && i < first_slice ? kRankVaries : varying_[inputs[i]];
    tensor.type = query.In(i).type;
    if (!query.In(i).ranked || varying == kRankVaries) continue;
    Dims dims = query.In(i).dims;
    for (size_t axis = 0; axis < dims.size(); ++axis) {
      if ((varying >> axis & 1) != 0) dims[axis] = kUnknownDim;
    }
    size_t axis = 0;
    if (i >= first_slice) {
      if (!FindAxis(AxisAt(axes, i - first_slice), dims.size(), axis)) continue;
      dims.erase(dims.begin() + static_cast<ptrdiff_t>(axis));
    }
    tensor.SetDims(dims);
  }
  return true;
}

void Loops::Leave(const Node& node, Query& query, const Graph& graph) {
  const Signature signature = SignatureOf(node, query);
  const auto carried = static_cast<size_t>(signature.carried);
  const Block& body = node.branches[0];
  const Dims axes = query.Ints("scan_output_axes");
  const int64_t iterations = signature.is_loop ? IterationCount(body, query, graph)
                                               : query.Dim(carried, query.Int("scan_input_axes", 0));
  for (size_t i = 0; i < node.results.size(); ++i) {
    const Tensor& result = graph.values[body.results[signature.first_result + i]].tensor;
    Tensor& output = query.Out(i);
    output.type = result.type;
    if (i >= carried) {
      size_t axis = 0;
      // With no iteration, runtimes differ on the dims of what is stacked.
      if (!result.ranked || iterations == 0 || !FindAxis(AxisAt(axes, i - carried), result.rank() + 1, axis))
        continue;
      output.SetDims(result.dims);
      output.dims.insert(output.dims.begin() + static_cast<ptrdiff_t>(axis), iterations);
      continue;
    }
    const ValueId input = body.inputs[signature.first_input + i];
    const Tensor& assumed = graph.values[input].tensor;
    if (assumed.type != DType::kUnknown) output.type = assumed.type;
    if (!assumed.ranked) continue;
    output.SetDims(assumed.dims);
    uint64_t varying = result.ranked && result.rank() == assumed.rank() ? 0 : kRankVaries;
    for (size_t axis = 0; varying != kRankVaries && axis < assumed.rank(); ++axis) {
      if (assumed.dims[axis] != kUnknownDim && assumed.dims[axis] != result.dims[axis])
        varying |= uint64_t{1} << axis;
    }
    varying_[input] |= varying;
    assumption_failed_ = assumption_failed_ || varying != 0;
  }
}

bool Loops::AssumptionsHeld() {
  failed_attempts_ += assumption_failed_ ? 1 : 0;
  return !std::exchange(assumption_failed_, false);
}

}  // namespace scanpad
