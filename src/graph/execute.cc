#include "graph/execute.h"

#include "graph/operands.h"
#include "stream/transfer.h"

namespace scanpad {
namespace {

// A value during a run. A feed stays in the host's array until something needs it here.
struct Slot {
  Tensor tensor;
  Place outside;

  [[nodiscard]] Place place() const { return outside.ours() ? Place::At(tensor.data()) : outside; }
};

struct PendingOutput {
  Slot result;
  // The node that has yet to compute it.
  const Node* writer = nullptr;
  Destination destination;
};

// It can differ only where the type of an input was left open.
Status CheckDeclaredType(const GraphOutput& output, DType type) {
  if (output.layout.type == DType::kUnknown || output.layout.type == type) return {};
  return InvalidArgument("these inputs make the output {} {}, but the model declares {}", Quoted{output.name},
                         type, output.layout.type);
}

// What the host allocates for an output. Strings come as ids, even where there is an array for them.
// A new array takes a pointer for each, and as much again while it grows.
uint64_t HostBytesFor(const Tensor& output, bool has_array) {
  constexpr uint64_t kBytesInArray = 16;
  if (output.type != DType::kString) return has_array ? 0 : output.bytes();
  return output.bytes() + (has_array ? 0 : output.count() * kBytesInArray);
}

class Executor {
 public:
  Executor(const Graph& graph, Host& host, const RunOptions& options)
      : graph_(graph), host_(host), options_(options), slots_(graph.slot_count) {}

  Status Run(Feeds& feeds) {
    for (size_t i = 0; i < graph_.inputs.size(); ++i) SCANPAD_TRY(TakeFeed(feeds, i));
    SCANPAD_TRY(RunBlock(graph_.main));
    std::vector<PendingOutput> outputs(graph_.outputs.size());
    for (size_t i = 0; i < outputs.size(); ++i) {
      SCANPAD_TRY(Prepare(graph_.main.results[i], outputs[i]));
      SCANPAD_TRY(CheckDeclaredType(graph_.outputs[i], outputs[i].result.tensor.type));
    }
    for (size_t i = 0; i < outputs.size(); ++i) {
      const Tensor& tensor = outputs[i].result.tensor;
      SCANPAD_TRY(OpenFor(host_, i, tensor, outputs[i].destination));
    }
    for (PendingOutput& output : outputs) SCANPAD_TRY(Write(output));
    return {};
  }

 private:
  // Null for a constant.
  Slot* SlotOf(ValueId id) {
    return graph_.values[id].slot == kNoSlot ? nullptr : &slots_[graph_.values[id].slot];
  }
  const Tensor& TensorOf(ValueId id) {
    const Value& value = graph_.values[id];
    return value.slot != kNoSlot ? slots_[value.slot].tensor : value.tensor;
  }
  Slot CopyOf(ValueId id) { return SlotOf(id) != nullptr ? *SlotOf(id) : Slot{graph_.values[id].tensor, {}}; }
  Place PlaceOf(ValueId id) {
    return SlotOf(id) != nullptr ? SlotOf(id)->place() : Place::At(TensorOf(id).data());
  }

  // A lone scan reads each element before it writes it. Anything else might not.
  [[nodiscard]] bool CanOverwriteFeed() const {
    if (graph_.outputs.size() != 1 || graph_.main.nodes.empty()) return false;
    const Node& last = graph_.main.nodes.back();
    return last.writes_output && last.op->stream != nullptr && last.op->is(Op::kInPlace);
  }

  Status TakeFeed(Feeds& feeds, size_t index) {
    const GraphInput& input = graph_.inputs[index];
    const Value& value = graph_.values[input.value];
    Slot& slot = slots_[value.slot];
    Source feed;
    if (!feeds.Find(index, feed)) {
      if (input.fallback == kNoValue) {
        return InvalidArgument("the input {} is missing; the model expects {}", Quoted{value.name},
                               LayoutText(graph_, value.tensor));
      }
      slot.tensor = graph_.values[input.fallback].tensor;
      return {};
    }
    slot.tensor.type = feed.type;
    slot.tensor.SetDims(feed.dims);
    if (!Fits(slot.tensor, value.tensor)) {
      return InvalidArgument("the input {} is {} {}, but the model expects {}", Quoted{value.name}, feed.type,
                             feed.dims, LayoutText(graph_, value.tensor));
    }
    SCANPAD_TRY(CheckSize(feed.type, feed.dims));
    if (options_.overwrites_feed && !CanOverwriteFeed()) return FetchCopy(host_, feed.place, slot.tensor);
    if (feed.place.ours() || Has(types::kPacked, feed.type)) return Fetch(host_, feed.place, slot.tensor);
    slot.outside = feed.place;
    return {};
  }

  Call CallOf(const Node& node) {
    return operands_.Gather(graph_, node, [this](ValueId id) -> const Tensor& { return TensorOf(id); });
  }

  // Brings in the feeds whose elements the node needs here, and infers its result.
  Status Infer(const Node& node, Tensor& result) {
    for (size_t i = 0; i < node.inputs.size(); ++i) {
      Slot* const slot = node.inputs[i] != kNoValue ? SlotOf(node.inputs[i]) : nullptr;
      if (slot == nullptr || slot->outside.ours() || node.op->input(i).is(InputSpec::kLayoutOnly)) continue;
      if (i == 0 && (node.op->is_view() || node.op->stream != nullptr)) continue;
      SCANPAD_TRY(Fetch(host_, std::exchange(slot->outside, {}), slot->tensor));
    }
    return CallOf(node).Infer(result);
  }

  // Lets the result take over the buffer of an input that dies here.
  void ReuseInput(const Node& node, Tensor& result) {
    if (!node.op->is(Op::kInPlace)) return;
    for (const ValueId id : node.last_reads) {
      const Tensor& input = TensorOf(id);
      if (!input.buffer.unique() || input.dims != result.dims || SizeOf(input.type) != SizeOf(result.type))
        continue;
      result.buffer = input.buffer;
      return;
    }
  }

  void Stream(const Node& node, const Tensor& result, const Destination& to) {
    if (result.count() > 0) node.op->stream(CallOf(node), host_, PlaceOf(node.inputs[0]), result.dims, to);
  }

  // Computes an inferred result in our own memory.
  Status Compute(const Node& node, Slot& result) {
    if (node.op->is_view() && !node.inputs.empty() && SlotOf(node.inputs[0]) != nullptr) {
      result.outside = SlotOf(node.inputs[0])->outside;
    }
    if (result.tensor.data() == nullptr) ReuseInput(node, result.tensor);
    if (node.op->stream == nullptr) return CallOf(node).Run(host_, result.tensor);
    if (result.tensor.data() == nullptr) SCANPAD_TRY(result.tensor.Allocate());
    Stream(node, result.tensor, {result.place()});
    return {};
  }

  Status RunIf(const Node& node) {
    const Block& branch = node.branches[*TensorOf(node.inputs[0]).data() != 0 ? 0 : 1];
    if (!branch.failure.ok()) return branch.failure.In("in the branch taken");
    SCANPAD_TRY(RunBlock(branch));
    for (size_t i = 0; i < node.results.size(); ++i) *SlotOf(node.results[i]) = CopyOf(branch.results[i]);
    for (const Node& inner : branch.nodes) {
      for (const ValueId id : inner.results) *SlotOf(id) = {};
    }
    return {};
  }

  Status RunNode(const Node& node) {
    Slot result;
    SCANPAD_TRY(Infer(node, result.tensor));
    if (node.op->is(Op::kBranches)) return RunIf(node);
    SCANPAD_TRY(Compute(node, result));
    *SlotOf(node.results[0]) = std::move(result);
    return {};
  }

  Status RunBlock(const Block& block) {
    for (const Node& node : block.nodes) {
      if (node.writes_output) {
        writers_.resize(slots_.size());
        writers_[graph_.values[node.results[0]].slot] = &node;
        continue;
      }
      SCANPAD_TRY(InNode(node, RunNode(node)));
      for (const ValueId id : node.last_reads) *SlotOf(id) = {};
    }
    return {};
  }

  Status InNode(const Node& node, Status status) const {
    return status.ok() ? std::move(status) : status.In(Label(graph_, node));
  }

  // Does all that can fail before the host's arrays are touched.
  Status Prepare(ValueId id, PendingOutput& output) {
    Tensor& tensor = output.result.tensor;
    const Node* const writer =
        SlotOf(id) != nullptr && !writers_.empty() ? writers_[graph_.values[id].slot] : nullptr;
    if (writer == nullptr) {
      output.result = CopyOf(id);
    } else {
      SCANPAD_TRY(InNode(*writer, Infer(*writer, tensor)));
    }
    const Status charged = MemoryLimit::Charge(HostBytesFor(tensor, options_.has_every_output));
    if (!charged.ok()) return charged.In(Format("the output {}", Quoted{graph_.values[id].name}));
    const bool can_wait = writer != nullptr && (writer->op->stream != nullptr || options_.has_every_output);
    if (can_wait && !Has(types::kPacked, tensor.type)) {
      output.writer = writer;
    } else if (writer != nullptr) {
      SCANPAD_TRY(InNode(*writer, Compute(*writer, output.result)));
    }
    return PackForHost(tensor);
  }

  Status Write(PendingOutput& output) {
    Tensor& tensor = output.result.tensor;
    const Place to = output.destination.place;
    if (output.writer != nullptr && output.writer->op->stream != nullptr) {
      Stream(*output.writer, tensor, output.destination);
      return {};
    }
    if (output.writer != nullptr) {
      if (to.ours()) tensor.buffer = Buffer::Borrow(to.pointer());
      SCANPAD_TRY(InNode(*output.writer, Compute(*output.writer, output.result)));
      if (to.ours()) return {};
    }
    if (output.result.outside.ours()) {
      Deliver(host_, tensor, output.destination);
    } else {
      Transfer(host_, to, output.result.outside, tensor.bytes());
    }
    return {};
  }

  const Graph& graph_;
  Host& host_;
  const RunOptions& options_;
  std::vector<Slot> slots_;
  // By slot: the node that computes it last of all.
  std::vector<const Node*> writers_;
  Operands operands_;
};

}  // namespace

Status Runner::Run(Host& host, Feeds& feeds, const RunOptions& options) {
  constexpr uint64_t kFewSlots = 256;
  if (const uint64_t slots = graph_.slot_count + graph_.outputs.size(); slots > kFewSlots) {
    SCANPAD_TRY(MemoryLimit::ChargeStructure(slots * 2 * sizeof(PendingOutput)));
  }
  return Executor(graph_, host, options).Run(feeds);
}

}  // namespace scanpad
