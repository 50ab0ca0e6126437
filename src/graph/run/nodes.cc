#include "graph/run/nodes.h"

#include "graph/run/stream_expr.h"
#include "ops/expr_builder.h"

namespace scanpad {
namespace {

// At most this many results stay expressions in one run. Each is charged kExprBytes against the MemoryLimit.
constexpr size_t kMaxDeferredNodes = 512;
constexpr size_t kExprBytes = 1024;

}  // namespace

// Materializes the inputs whose elements Op::infer reads. With `all`, also those that Op::run reads.
Status NodeRunner::MaterializeInputs(const Node& node, bool all) {
  for (size_t i = 0; i < node.inputs.size(); ++i) {
    Slot* const slot = SlotOf(node.inputs[i]);
    if (slot == nullptr || slot->is_materialized()) continue;
    const bool is_read = !node.op->input(i).is(InputSpec::kLayoutOnly);
    if (all ? is_read : node.op->InfersFrom(i, slot->tensor.type)) SCANPAD_TRY(slot->Materialize(host_));
  }
  return {};
}

// Lets `result` overwrite an input that has no later reader. That is safe if every other input is
// materialized, and has either one element or as many as the result.
void NodeRunner::ReuseInput(const Node& node, Tensor& result, size_t count) {
  if (!node.op->is(Op::kInPlace) || node.writes_output) return;
  for (const ValueId dying : node.last_reads) {
    const Slot& slot = *SlotOf(dying);
    const Tensor& input = slot.tensor;
    if (!input.buffer.unique() || slot.is_cached || input.dims != result.dims ||
        SizeOf(input.type) != SizeOf(result.type))
      continue;
    for (const ValueId id : node.inputs) {
      if (id == dying || id == kNoValue) continue;
      const Tensor& other = TensorOf(id);
      if (other.data() == nullptr || (other.count() != 1 && other.count() != count)) return;
    }
    result.buffer = input.buffer;
    return;
  }
}

// Whether the result `id` may stay an expression. Shape arithmetic may not, since only elements can be
// cached.
bool NodeRunner::CanDefer(const Node& node, ValueId id, size_t count) {
  if (node.writes_output) return true;
  if (SlotOf(id)->is_cacheable && count < kMinFusedElements) return false;
  return fuses_ && graph_.values[id].readers <= 1 && deferred_ < kMaxDeferredNodes;
}

// If the result `id` is an expression, either leaves it for its reader or materializes it now.
Status NodeRunner::DeferOrMaterialize(const Node& node, ValueId id) {
  Slot& slot = *SlotOf(id);
  if (slot.expr == nullptr) return {};
  if (!CanDefer(node, id, slot.expr->count) || (slot.expr->has_poor_locality && !node.writes_output))
    return slot.Materialize(host_);
  if (node.writes_output) return {};
  ++deferred_;
  return MemoryLimit::ChargeStructure(kExprBytes);
}

void NodeRunner::Stream(const Node& node, const Destination& to) {
  const Slot* const input = SlotOf(node.inputs[0]);
  const Call call = slots_.CallOf(node);
  const Dims& dims = TensorOf(node.results[0]).dims;
  if (input != nullptr && input->expr != nullptr)
    return StreamFromExpr(call, *input->expr, scratch_.data(), dims, to);
  node.op->stream(call, host_, input != nullptr ? input->location() : ByteRef::At(call[0].data()), dims, to);
}

Status NodeRunner::Compute(const Node& node) {
  Slot& result = *SlotOf(node.results[0]);
  if (node.op->stream == nullptr) return slots_.CallOf(node).Run(host_, result.tensor);
  ReuseInput(node, result.tensor, result.tensor.count());
  if (result.tensor.data() == nullptr) SCANPAD_TRY(result.tensor.Allocate());
  Stream(node, {result.location()});
  return {};
}

Status NodeRunner::RunStream(const Node& node) {
  if (Slot* const input = SlotOf(node.inputs[0]); input != nullptr && input->expr != nullptr) {
    if (input->expr->count < kMinFusedElements) {
      SCANPAD_TRY(input->Materialize(host_));
    } else if (scratch_.data() == nullptr) {
      SCANPAD_TRY(Buffer::AllocateScratch(kExprScratchBytes, scratch_));
    }
  }
  if (!node.writes_output) return Compute(node);
  SlotOf(node.results[0])->writer = &node;
  return {};
}

Status NodeRunner::RunIf(const Node& node) {
  const Block& branch = node.branches[*TensorOf(node.inputs[0]).data() != 0 ? 0 : 1];
  if (!branch.failure.ok()) return branch.failure.In("in the branch taken");
  SCANPAD_TRY(RunBlock(branch));
  for (size_t i = 0; i < node.results.size(); ++i) {
    Slot& result = *SlotOf(node.results[i]);
    result.tensor = TensorOf(branch.results[i]);
    slots_.Forward(branch.results[i], result);
    SCANPAD_TRY(DeferOrMaterialize(node, node.results[i]));
  }
  for (const Node& inner : branch.nodes) {
    for (const ValueId id : inner.results) SlotOf(id)->Release();
  }
  return {};
}

Status NodeRunner::RunNode(const Node& node) {
  const Op& op = *node.op;
  SCANPAD_TRY(MaterializeInputs(node, false));
  if (op.is(Op::kBranches)) {
    Tensor unused;
    SCANPAD_TRY(slots_.CallOf(node).Infer(unused));
    return RunIf(node);
  }
  Slot& result = *SlotOf(node.results[0]);
  const Call call = slots_.CallOf(node);
  SCANPAD_TRY(call.Infer(result.tensor));
  const size_t count = result.tensor.count();
  if (count == 0) return result.tensor.Allocate();
  const bool is_worth_fusing = node.inputs.size() <= kMaxConcatOperands && count >= kMinFusedElements;
  if (op.is_view() && !node.inputs.empty()) {
    slots_.Forward(node.inputs[0], result);
  } else if (op.build_expr != nullptr && (op.run == nullptr || is_worth_fusing)) {
    if (!CanDefer(node, node.results[0], count)) ReuseInput(node, result.tensor, count);
    SCANPAD_TRY(ExprBuilder::Build(host_, call, slots_.LazyInputsOf(node), result.tensor, result.expr));
  } else if (op.stream != nullptr) {
    SCANPAD_TRY(RunStream(node));
  } else {
    SCANPAD_TRY(MaterializeInputs(node, true));
    if (!node.writes_output) return Compute(node);
    result.writer = &node;
  }
  return DeferOrMaterialize(node, node.results[0]);
}

Status NodeRunner::RunBlock(const Block& block) {
  for (const Node& node : block.nodes) {
    Slot* const result = node.op->is(Op::kBranches) ? nullptr : SlotOf(node.results[0]);
    if (result == nullptr || !result->is_cached) {
      if (const Status status = RunNode(node); !status.ok()) return status.In(Label(graph_, node));
      if (result != nullptr && slots_.persistent() && !node.writes_output) slots_.Cache(*result);
    }
    if (node.writes_output) continue;
    for (const ValueId id : node.last_reads) SlotOf(id)->Release();
  }
  return {};
}

}  // namespace scanpad
