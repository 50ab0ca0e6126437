#include "graph/load/evaluate.h"

#include <algorithm>

#include "core/operands.h"

namespace scanpad {
namespace {

// What is not folded is computed on every run, so kMaxFoldedBytes, the size of one folded result, and
// kMaxWork bound only the cost of loading.
constexpr uint64_t kMaxFoldedBytes = uint64_t{1} << 20;
// A unit of work is a byte that is read or written by a cheap operator.
constexpr uint64_t kMaxWork = uint64_t{32} << 20;
// A node with no more work than this, such as shape arithmetic, is always folded. Such a node takes no longer
// to evaluate than to decode.
constexpr uint64_t kMaxTrivialWork = 2048;

// How many times longer than a cheap operator `op` takes on its worst input: a remainder of floats that are
// far apart, or the sine of a huge angle.
uint64_t CostFactorOf(const Op& op, DType type) {
  const std::string_view name = op.name;
  return Has(types::kFloats, type) && (name == "Mod" || name == "Sin" || name == "Cos") ? 8 : 1;
}

// Narrow elements are widened or moved one by one, so they are no cheaper than floats.
uint64_t WorkOfOnePass(const Tensor& tensor) {
  return uint64_t{tensor.count()} * std::max(SizeOf(tensor.type), sizeof(float));
}

bool IsShapeSized(const Tensor& tensor) {
  return tensor.type == DType::kInt64 && tensor.has_layout() && CountOf(tensor.dims) <= IntList::kCapacity;
}

bool HasSymbolic(const Tensor& tensor) {
  return std::ranges::any_of(DimsView(tensor.elements<int64_t>(), tensor.count()), IsSymbolic);
}

// Whether `call` only rearranges short int64 tensors that are partly known, so that it can run with symbolic
// dims as elements. For example, Gather([batch, 3], 1) is 3 whatever `batch` is.
bool CanRunSymbolically(const Call& call, const Tensor& result) {
  if (!call.op.is(Op::kMovesElements) || !IsShapeSized(result)) return false;
  bool any_known = false;
  for (size_t i = 0; i < call.inputs.size(); ++i) {
    const Tensor* const input = call.inputs[i];
    if (input == nullptr) continue;
    if (call.op.input(i).types != kT) {
      if (!input->has_elements()) return false;
    } else if (!IsShapeSized(*input) || (input->has_elements() && HasSymbolic(*input))) {
      return false;
    } else {
      any_known = any_known || input->data() != nullptr;
    }
  }
  return any_known;
}

Status RunSymbolically(Host& host, const Call& call, Operands& operands, Tensor& result) {
  std::array<int64_t, IntList::kCapacity> unknown{};
  unknown.fill(kUnknownDim);
  std::vector<Tensor> placeholders(call.inputs.size());
  for (size_t i = 0; i < call.inputs.size(); ++i) {
    if (call.inputs[i] == nullptr || call.inputs[i]->data() != nullptr) continue;
    placeholders[i] = *call.inputs[i];
    placeholders[i].buffer = Buffer::Borrow(reinterpret_cast<uint8_t*>(unknown.data()));
    operands.Replace(i, placeholders[i]);
  }
  SCANPAD_TRY(call.Run(host, result));
  result.partial = HasSymbolic(result);
  return {};
}

}  // namespace

bool Evaluator::ChargeWork(const Call& call, const Tensor& result) {
  if (call.op.is_view()) return true;
  // Min and Max pass over their result once for each input.
  uint64_t work =
      WorkOfOnePass(result) * (call.op.is(Op::kMovesElements) ? 1 : std::max<size_t>(call.inputs.size(), 1));
  for (size_t i = 0; i < call.inputs.size(); ++i) {
    const bool is_read = call.inputs[i] != nullptr && !call.op.input(i).is(InputSpec::kLayoutOnly);
    if (is_read) work += WorkOfOnePass(*call.inputs[i]);
  }
  work *= CostFactorOf(call.op, result.type);
  if (work <= kMaxTrivialWork) return true;
  if (result.bytes() > kMaxFoldedBytes || work_ + work > kMaxWork) return false;
  work_ += work;
  return true;
}

Status Evaluator::TryEvaluate(Call call, Operands& operands, Tensor& result) {
  if (!result.has_layout()) return {};
  const auto is_known = [](const Tensor* tensor) { return tensor == nullptr || tensor->has_elements(); };
  bool known = std::ranges::all_of(call.attributes, is_known);
  for (size_t i = 0; i < call.inputs.size(); ++i) {
    known = known && (call.op.input(i).is(InputSpec::kLayoutOnly) || is_known(call.inputs[i]));
  }
  if (known ? !ChargeWork(call, result) : !CanRunSymbolically(call, result)) return {};
  call.loading = false;
  SCANPAD_TRY(call.Infer(result));
  // If memory runs out, the node is left for run time.
  if (!(known ? call.Run(host_, result) : RunSymbolically(host_, call, operands, result)).ok())
    result.buffer = {};
  return {};
}

}  // namespace scanpad
