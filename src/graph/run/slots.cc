#include "graph/run/slots.h"

#include <algorithm>
#include <utility>

namespace scanpad {

void Slot::Release() {
  if (is_cached) return;
  tensor.buffer = {};
  host_array = {};
  expr = nullptr;
  writer = nullptr;
}

Slots::Slots(const Graph& graph) : graph_(graph), all_(graph.slot_count) {
  for (const GraphInput& input : graph.inputs) SlotOf(input.value)->has_cacheable_layout = true;
  for (const Node& node : graph.main.nodes) {
    if (node.op->is(Op::kBranches)) continue;
    Slot& result = *SlotOf(node.results[0]);
    result.has_cacheable_layout = result.is_cacheable = true;
    for (size_t i = 0; i < node.inputs.size(); ++i) {
      Slot* const input = SlotOf(node.inputs[i]);
      if (input == nullptr) continue;
      const InputSpec& spec = node.op->input(i);
      result.has_cacheable_layout &=
          spec.is(InputSpec::kSetting) ? input->is_cacheable : input->has_cacheable_layout;
      result.is_cacheable &=
          spec.is(InputSpec::kLayoutOnly) ? input->has_cacheable_layout : input->is_cacheable;
    }
  }
}

Call Slots::CallOf(const Node& node) {
  return operands_.Gather(graph_, node, [this](ValueId id) -> const Tensor& { return TensorOf(id); });
}

std::span<LazyTensor* const> Slots::LazyInputsOf(const Node& node) {
  lazy_inputs_.clear();
  for (const ValueId id : node.inputs) lazy_inputs_.push_back(SlotOf(id));
  return lazy_inputs_;
}

void Slots::Forward(ValueId id, Slot& to) {
  to.tensor.buffer = TensorOf(id).buffer;
  Slot* const from = SlotOf(id);
  if (from == nullptr) return;
  to.host_array = from->host_array;
  to.expr = std::move(from->expr);
  to.writer = from->writer;
}

void Slots::SetFeedLayout(Slot& feed, DType type, DimsView dims) {
  if (feed.tensor.type == type && std::ranges::equal(feed.tensor.dims, dims)) return;
  feed.tensor.type = type;
  feed.tensor.SetDims(dims);
  ClearCache();
}

void Slots::Cache(Slot& slot) {
  constexpr size_t kMaxCachedElements = 64;
  if (!slot.is_cacheable || slot.tensor.data() == nullptr || slot.tensor.count() > kMaxCachedElements) return;
  slot.is_cached = has_cached_ = true;
}

void Slots::ClearCache() {
  if (!std::exchange(has_cached_, false)) return;
  for (Slot& slot : all_) {
    if (std::exchange(slot.is_cached, false)) slot.Release();
  }
}

void Slots::ReleaseAll() {
  for (Slot& slot : all_) slot.Release();
}

}  // namespace scanpad
