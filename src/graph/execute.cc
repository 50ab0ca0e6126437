#include "graph/execute.h"

#include "ops/composer.h"
#include "stream/transfer.h"

namespace scanpad {
namespace {

// With fewer elements, a formula is not worth setting up for a Concat, a stream or the host.
constexpr size_t kLeastStreamed = 256;
// Bounds the memory of a run's formulas, which is taken to be kFormulaBytes for each node.
constexpr size_t kMostDeferred = 512;
constexpr size_t kFormulaBytes = 1024;
// Bounds the memory that a model holds between runs.
constexpr size_t kMostKeptSlots = 1024;

struct PendingOutput {
  Slot result;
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

// What a run may spend memory on to save time.
struct Economy {
  bool fuses;
  bool remembers;
};

class Executor {
 public:
  Executor(const Graph& graph, Slots& slots, Host& host, const RunOptions& options, Economy economy)
      : graph_(graph), slots_(slots), host_(host), options_(options), economy_(economy) {}

  [[nodiscard]] bool has_fused() const { return deferred_ > 0; }

  Status Run(Feeds& feeds) {
    for (size_t i = 0; i < graph_.inputs.size(); ++i) SCANPAD_TRY(TakeFeed(feeds, i));
    SCANPAD_TRY(RunBlock(graph_.main));
    std::vector<PendingOutput> outputs(graph_.outputs.size());
    for (size_t i = 0; i < outputs.size(); ++i) {
      SCANPAD_TRY(Prepare(graph_.main.results[i], outputs[i].result));
      SCANPAD_TRY(CheckDeclaredType(graph_.outputs[i], outputs[i].result.tensor.type));
    }
    for (size_t i = 0; i < outputs.size(); ++i) {
      const Tensor& tensor = outputs[i].result.tensor;
      SCANPAD_TRY(OpenFor(host_, i, tensor, outputs[i].destination));
    }
    for (PendingOutput& output : outputs) SCANPAD_TRY(Write(output.result, output.destination));
    return {};
  }

 private:
  Slot* SlotOf(ValueId id) { return slots_.SlotOf(id); }
  const Tensor& TensorOf(ValueId id) { return slots_.TensorOf(id); }

  // A lone scan reads each element before it writes it. Anything else might not.
  [[nodiscard]] bool CanOverwriteFeed() const {
    if (graph_.outputs.size() != 1 || graph_.main.nodes.empty()) return false;
    const Node& last = graph_.main.nodes.back();
    return last.writes_output && last.op->stream != nullptr && last.op->is(Op::kInPlace);
  }

  Status TakeFeed(Feeds& feeds, size_t index) {
    const GraphInput& input = graph_.inputs[index];
    const Value& value = graph_.values[input.value];
    Slot& slot = *SlotOf(input.value);
    Source feed;
    if (!feeds.Find(index, feed)) {
      if (input.fallback == kNoValue) {
        return InvalidArgument("the input {} is missing; the model expects {}", Quoted{value.name},
                               LayoutText(graph_, value.tensor));
      }
      const Tensor& fallback = graph_.values[input.fallback].tensor;
      slots_.SetFeedLayout(slot, fallback.type, fallback.dims);
      slot.tensor.buffer = fallback.buffer;
      return {};
    }
    slots_.SetFeedLayout(slot, feed.type, feed.dims);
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

  // Brings here the elements of the inputs that `infer` reads, or with `all` of those that `run` does.
  Status SettleInputs(const Node& node, bool all) {
    for (size_t i = 0; i < node.inputs.size(); ++i) {
      Slot* const slot = SlotOf(node.inputs[i]);
      if (slot == nullptr || slot->is_here()) continue;
      const bool is_read = !node.op->input(i).is(InputSpec::kLayoutOnly);
      if (all ? is_read : node.op->InfersFrom(i, slot->tensor.type)) SCANPAD_TRY(slot->Settle(host_));
    }
    return {};
  }

  // Lets the result take over the buffer of an input that dies here. A formula gathers an operand where
  // the result will be, so all must be read where they lie.
  void ReuseInput(const Node& node, Tensor& result, size_t count) {
    if (!node.op->is(Op::kInPlace) || node.writes_output) return;
    for (const ValueId dying : node.last_reads) {
      const Slot& slot = *SlotOf(dying);
      const Tensor& input = slot.tensor;
      if (!input.buffer.unique() || slot.is_remembered || input.dims != result.dims ||
          SizeOf(input.type) != SizeOf(result.type))
        continue;
      for (const ValueId id : node.inputs) {
        const Tensor& other = TensorOf(id);
        if (id != dying && (other.data() == nullptr || (other.count() != 1 && other.count() != count)))
          return;
      }
      result.buffer = input.buffer;
      return;
    }
  }

  // Whether a result may stay a formula. Shape arithmetic does not, so that it can be remembered.
  bool CanDefer(const Node& node, ValueId id, size_t count) {
    if (node.writes_output) return true;
    if (SlotOf(id)->is_steady && count < kLeastStreamed) return false;
    return economy_.fuses && !slots_.IsShared(id) && deferred_ < kMostDeferred;
  }

  // Readies a stream's input, if that is a formula.
  Status PrepareStream(Slot* input) {
    if (input == nullptr || input->formula == nullptr) return {};
    if (input->formula->count < kLeastStreamed) return input->Settle(host_);
    return stream_scratch_.data() != nullptr ? Status()
                                             : Buffer::Allocate(kFormulaScratchBytes, stream_scratch_);
  }

  // Computes a result that is a formula, unless it can wait for its reader.
  Status Keep(const Node& node, ValueId id) {
    Slot& slot = *SlotOf(id);
    if (slot.formula == nullptr) return {};
    if (!CanDefer(node, id, slot.formula->count) || (slot.formula->scattered && !node.writes_output))
      return slot.Settle(host_);
    if (node.writes_output) return {};
    ++deferred_;
    return MemoryLimit::ChargeStructure(kFormulaBytes);
  }

  void Stream(const Node& node, const Destination& to) {
    const Tensor& result = TensorOf(node.results[0]);
    const Slot* const input = SlotOf(node.inputs[0]);
    if (input == nullptr || input->formula == nullptr) {
      const Place from = input != nullptr ? input->place() : Place::At(TensorOf(node.inputs[0]).data());
      return node.op->stream(slots_.CallOf(node), host_, from, result.dims, to);
    }
    FormulaHost host(*input->formula, stream_scratch_.data());
    node.op->stream(slots_.CallOf(node), host, FormulaHost::kInput, result.dims, to);
  }

  // Computes the result of a stream or a `run` in our own memory.
  Status Compute(const Node& node) {
    Slot& result = *SlotOf(node.results[0]);
    if (node.op->stream == nullptr) return slots_.CallOf(node).Run(host_, result.tensor);
    ReuseInput(node, result.tensor, result.tensor.count());
    if (result.tensor.data() == nullptr) SCANPAD_TRY(result.tensor.Allocate());
    Stream(node, {result.place()});
    return {};
  }

  Status RunIf(const Node& node) {
    const Block& branch = node.branches[*TensorOf(node.inputs[0]).data() != 0 ? 0 : 1];
    if (!branch.failure.ok()) return branch.failure.In("in the branch taken");
    SCANPAD_TRY(RunBlock(branch));
    for (size_t i = 0; i < node.results.size(); ++i) {
      Slot& result = *SlotOf(node.results[i]);
      result.tensor = TensorOf(branch.results[i]);
      slots_.PassOn(branch.results[i], result);
      SCANPAD_TRY(Keep(node, node.results[i]));
    }
    for (const Node& inner : branch.nodes) {
      for (const ValueId id : inner.results) SlotOf(id)->Release();
    }
    return {};
  }

  Status RunNode(const Node& node) {
    const Op& op = *node.op;
    SCANPAD_TRY(SettleInputs(node, false));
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
    const bool is_worth_composing = node.inputs.size() <= kMostOperands && count >= kLeastStreamed;
    if (op.is_view() && !node.inputs.empty()) {
      slots_.PassOn(node.inputs[0], result);
    } else if (op.compose != nullptr && (op.run == nullptr || is_worth_composing)) {
      if (!CanDefer(node, node.results[0], count)) ReuseInput(node, result.tensor, count);
      SCANPAD_TRY(Composer::Compose(host_, call, slots_.LazyInputsOf(node), result.tensor, result.formula));
    } else {
      SCANPAD_TRY(op.stream != nullptr ? PrepareStream(SlotOf(node.inputs[0])) : SettleInputs(node, true));
      if (!node.writes_output) return Compute(node);
      result.writer = &node;
    }
    return Keep(node, node.results[0]);
  }

  Status RunBlock(const Block& block) {
    for (const Node& node : block.nodes) {
      Slot* const result = node.op->is(Op::kBranches) ? nullptr : SlotOf(node.results[0]);
      if (result == nullptr || !result->is_remembered) {
        if (const Status status = RunNode(node); !status.ok()) return status.In(Label(graph_, node));
        if (result != nullptr && economy_.remembers && !node.writes_output) slots_.Remember(*result);
      }
      if (node.writes_output) continue;
      for (const ValueId id : node.last_reads) SlotOf(id)->Release();
    }
    return {};
  }

  Status InOutput(ValueId id, Status status) const {
    return status.ok() ? std::move(status)
                       : status.In(Format("the output {}", Quoted{graph_.values[id].name}));
  }

  // Has the output's writer compute it in our own memory: at `room`, unless that is null.
  Status Finish(Slot& output, uint8_t* room) {
    const Node& writer = *std::exchange(output.writer, nullptr);
    Buffer& buffer = SlotOf(writer.results[0])->tensor.buffer;
    buffer = Buffer::Borrow(room);
    if (const Status status = Compute(writer); !status.ok()) return status.In(Label(graph_, writer));
    output.tensor.buffer = std::move(buffer);
    return {};
  }

  // Does all that can fail before the host's arrays are touched.
  Status Prepare(ValueId id, Slot& output) {
    Tensor& tensor = output.tensor;
    tensor = TensorOf(id);
    slots_.PassOn(id, output);
    const bool is_packed = Has(types::kPacked, tensor.type);
    const bool finishes = output.writer != nullptr &&
                          (is_packed || (output.writer->op->stream == nullptr && !options_.has_every_output));
    host_bytes_ += HostBytesFor(tensor, options_.has_every_output);
    SCANPAD_TRY(InOutput(id, MemoryLimit::Check(host_bytes_ + (finishes ? tensor.bytes() : 0))));
    if (finishes) SCANPAD_TRY(Finish(output, nullptr));
    // The host takes a small result most quickly when it is finished.
    const bool is_small = output.formula != nullptr && output.formula->count < kLeastStreamed;
    if (is_packed || (is_small && !options_.has_every_output))
      SCANPAD_TRY(InOutput(id, output.Settle(host_)));
    return PackForHost(tensor);
  }

  // Only a graph's sole output can still fail here, and does so before it is written.
  Status Write(Slot& output, const Destination& to) {
    if (output.writer != nullptr && output.writer->op->stream != nullptr) {
      Stream(*output.writer, to);
      return {};
    }
    if (output.writer != nullptr) {
      SCANPAD_TRY(Finish(output, to.place.ours() ? to.place.pointer() : nullptr));
      if (to.place.ours()) return {};
    }
    if (output.formula != nullptr && output.formula->scattered && !to.place.ours())
      SCANPAD_TRY(InOutput(graph_.main.results[0], output.Settle(host_)));
    if (output.formula != nullptr) {
      output.formula->WriteAll(to.place);
    } else if (output.outside.ours()) {
      Deliver(host_, output.tensor, to);
    } else {
      Transfer(host_, to.place, output.outside, output.tensor.bytes());
    }
    return {};
  }

  const Graph& graph_;
  Slots& slots_;
  Host& host_;
  const RunOptions& options_;
  Economy economy_;
  size_t deferred_ = 0;
  // What the host will allocate for the outputs that have been prepared.
  uint64_t host_bytes_ = 0;
  Buffer stream_scratch_;
};

}  // namespace

Status Runner::Run(Host& host, Feeds& feeds, const RunOptions& options) {
  constexpr uint64_t kFewSlots = 256;
  const uint64_t count = graph_.slot_count + graph_.outputs.size();
  if (count > kFewSlots) SCANPAD_TRY(MemoryLimit::ChargeStructure(count * 2 * sizeof(PendingOutput)));
  // They are put back only at the end, so a run that the host breaks off leaves nothing half done for the
  // next.
  std::unique_ptr<Slots> slots = slots_ != nullptr ? std::move(slots_) : std::make_unique<Slots>(graph_);
  const bool keeps_slots = count <= kMostKeptSlots;
  // A formula could read a feed after `out` has overwritten it.
  for (Economy economy{.fuses = !options.overwrites_feed, .remembers = keeps_slots};; economy = {}) {
    Executor executor(graph_, *slots, host, options, economy);
    Status status = executor.Run(feeds);
    slots->ReleaseAll();
    // Formulas keep their operands alive, so a run that lacks the memory is made again node by node.
    if (status.code() != Code::kOutOfMemory || !(executor.has_fused() || slots->remembers())) {
      if (keeps_slots) slots_ = std::move(slots);
      return status;
    }
    slots->Forget();
  }
}

}  // namespace scanpad
