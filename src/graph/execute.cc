#include "graph/execute.h"

#include "graph/operands.h"
#include "graph/readers.h"
#include "ops/composer.h"
#include "stream/transfer.h"

namespace scanpad {
namespace {

// A smaller result is computed at once. It stays in the first cache anyway.
constexpr size_t kLeastDeferred = 256;
// Bounds the memory of a run's formulas, which is taken to be kFormulaBytes for each node.
constexpr size_t kMostDeferred = 512;
constexpr size_t kFormulaBytes = 1024;

// A value during a run. A feed stays in the host's array until something needs it here, and a result that
// has one reader stays a formula for that reader to take over.
struct Slot : LazyTensor {
  // For an output: the node that has yet to compute it.
  const Node* writer = nullptr;
};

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

class Executor {
 public:
  Executor(const Graph& graph, const std::vector<uint8_t>& readers, Host& host, const RunOptions& options,
           bool fuses)
      : graph_(graph),
        readers_(readers),
        host_(host),
        options_(options),
        fuses_(fuses),
        slots_(graph.slot_count) {}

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
  // Null for a constant, or an input that is absent.
  Slot* SlotOf(ValueId id) {
    return id == kNoValue || graph_.values[id].slot == kNoSlot ? nullptr : &slots_[graph_.values[id].slot];
  }
  const Tensor& TensorOf(ValueId id) {
    const Value& value = graph_.values[id];
    return value.slot != kNoSlot ? slots_[value.slot].tensor : value.tensor;
  }

  // Gives `to` the elements of a value, in whatever form they have.
  void PassOn(ValueId id, Slot& to) {
    to.tensor.buffer = TensorOf(id).buffer;
    Slot* const from = SlotOf(id);
    if (from == nullptr) return;
    to.outside = from->outside;
    to.formula = std::move(from->formula);
    to.writer = from->writer;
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
  void ReuseInput(const Node& node, Tensor& result) {
    if (!node.op->is(Op::kInPlace) || node.writes_output) return;
    for (const ValueId id : node.inputs) {
      const size_t count = TensorOf(id).count();
      if (TensorOf(id).data() == nullptr || (count != 1 && count != result.count())) return;
    }
    for (const ValueId id : node.last_reads) {
      const Tensor& input = TensorOf(id);
      if (!input.buffer.unique() || input.dims != result.dims || SizeOf(input.type) != SizeOf(result.type))
        continue;
      result.buffer = input.buffer;
      return;
    }
  }

  // Whether a result may stay a formula.
  [[nodiscard]] bool CanDefer(const Node& node, ValueId id, const Tensor& result) const {
    const bool is_large = result.count() >= kLeastDeferred;
    if (node.writes_output) return is_large || options_.has_every_output;
    return is_large && fuses_ && readers_[id] <= 1 && deferred_ < kMostDeferred;
  }

  // Computes a result that is a formula, unless it can wait for its reader.
  Status Keep(const Node& node, ValueId id) {
    Slot& slot = *SlotOf(id);
    if (slot.formula == nullptr) return {};
    if (!CanDefer(node, id, slot.tensor) || (slot.formula->scattered && !node.writes_output))
      return slot.Settle(host_);
    if (node.writes_output) return {};
    ++deferred_;
    return MemoryLimit::ChargeStructure(kFormulaBytes);
  }

  Status Compose(const Node& node, Slot& result) {
    if (!CanDefer(node, node.results[0], result.tensor)) ReuseInput(node, result.tensor);
    lazy_.clear();
    for (const ValueId id : node.inputs) lazy_.push_back(SlotOf(id));
    return Composer::Compose(host_, CallOf(node), lazy_, result.tensor, result.formula);
  }

  void Stream(const Node& node, const Destination& to) {
    const Tensor& result = TensorOf(node.results[0]);
    const Slot* const input = SlotOf(node.inputs[0]);
    if (input == nullptr || input->formula == nullptr) {
      const Place from = input != nullptr ? input->place() : Place::At(TensorOf(node.inputs[0]).data());
      return node.op->stream(CallOf(node), host_, from, result.dims, to);
    }
    FormulaHost host(*input->formula, stream_scratch_.data());
    node.op->stream(CallOf(node), host, FormulaHost::kInput, result.dims, to);
  }

  // Computes the result of a stream or a `run` in our own memory.
  Status Compute(const Node& node) {
    Slot& result = *SlotOf(node.results[0]);
    if (node.op->stream == nullptr) return CallOf(node).Run(host_, result.tensor);
    ReuseInput(node, result.tensor);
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
      PassOn(branch.results[i], result);
      SCANPAD_TRY(Keep(node, node.results[i]));
    }
    for (const Node& inner : branch.nodes) {
      for (const ValueId id : inner.results) *SlotOf(id) = {};
    }
    return {};
  }

  Status RunNode(const Node& node) {
    const Op& op = *node.op;
    SCANPAD_TRY(SettleInputs(node, false));
    if (op.is(Op::kBranches)) {
      Tensor unused;
      SCANPAD_TRY(CallOf(node).Infer(unused));
      return RunIf(node);
    }
    Slot& result = *SlotOf(node.results[0]);
    SCANPAD_TRY(CallOf(node).Infer(result.tensor));
    if (result.tensor.count() == 0) return result.tensor.Allocate();
    const bool is_worth_composing =
        node.inputs.size() <= kMostOperands && result.tensor.count() >= kLeastDeferred;
    if (op.is_view() && !node.inputs.empty()) {
      PassOn(node.inputs[0], result);
    } else if (op.compose != nullptr && (op.run == nullptr || is_worth_composing)) {
      SCANPAD_TRY(Compose(node, result));
    } else {
      if (op.stream == nullptr) SCANPAD_TRY(SettleInputs(node, true));
      if (op.stream != nullptr && has_fused() && stream_scratch_.data() == nullptr)
        SCANPAD_TRY(Buffer::Allocate(kFormulaScratchBytes, stream_scratch_));
      if (!node.writes_output) return Compute(node);
      result.writer = &node;
    }
    return Keep(node, node.results[0]);
  }

  Status RunBlock(const Block& block) {
    for (const Node& node : block.nodes) {
      SCANPAD_TRY(InNode(node, RunNode(node)));
      if (node.writes_output) continue;
      for (const ValueId id : node.last_reads) *SlotOf(id) = {};
    }
    return {};
  }

  Status InNode(const Node& node, Status status) const {
    return status.ok() ? std::move(status) : status.In(Label(graph_, node));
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
    SCANPAD_TRY(InNode(writer, Compute(writer)));
    output.tensor.buffer = std::move(buffer);
    return {};
  }

  // Does all that can fail before the host's arrays are touched.
  Status Prepare(ValueId id, Slot& output) {
    Tensor& tensor = output.tensor;
    tensor = TensorOf(id);
    PassOn(id, output);
    const bool is_packed = Has(types::kPacked, tensor.type);
    const bool finishes = output.writer != nullptr &&
                          (is_packed || (output.writer->op->stream == nullptr && !options_.has_every_output));
    host_bytes_ += HostBytesFor(tensor, options_.has_every_output);
    SCANPAD_TRY(InOutput(id, MemoryLimit::Check(host_bytes_ + (finishes ? tensor.bytes() : 0))));
    if (finishes) SCANPAD_TRY(Finish(output, nullptr));
    if (is_packed) SCANPAD_TRY(InOutput(id, output.Settle(host_)));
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
  const std::vector<uint8_t>& readers_;
  Host& host_;
  const RunOptions& options_;
  bool fuses_;
  std::vector<Slot> slots_;
  size_t deferred_ = 0;
  // What the host will allocate for the outputs that have been prepared.
  uint64_t host_bytes_ = 0;
  Buffer stream_scratch_;
  Operands operands_;
  std::vector<LazyTensor*> lazy_;
};

}  // namespace

Runner::Runner(const Graph& graph) : graph_(graph), readers_(CountReaders(graph)) {}

Status Runner::Run(Host& host, Feeds& feeds, const RunOptions& options) {
  constexpr uint64_t kFewSlots = 256;
  if (const uint64_t slots = graph_.slot_count + graph_.outputs.size(); slots > kFewSlots) {
    SCANPAD_TRY(MemoryLimit::ChargeStructure(slots * 2 * sizeof(PendingOutput)));
  }
  // A formula could read a feed after `out` has overwritten it. It also keeps its operands alive, so a run
  // that lacks the memory for that is made again node by node.
  for (bool fuses = !options.overwrites_feed;; fuses = false) {
    Executor executor(graph_, readers_, host, options, fuses);
    Status status = executor.Run(feeds);
    if (status.code() != Code::kOutOfMemory || !executor.has_fused()) return status;
  }
}

}  // namespace scanpad
