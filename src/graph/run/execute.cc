#include "graph/run/execute.h"

#include "graph/run/nodes.h"
#include "host/transfer.h"

namespace scanpad {
namespace {

struct PendingOutput {
  Slot result;
  Destination destination;
};

// `type` can differ from the output's declared type only if the model leaves the type of an input undeclared.
Status CheckDeclaredType(const GraphOutput& output, DType type) {
  if (output.layout.type == DType::kUnknown || output.layout.type == type) return {};
  return InvalidArgument("these inputs make the output {} {}, but the model declares {}", Quoted{output.name},
                         type, output.layout.type);
}

// The bytes that the host allocates for `output`. `has_array` says that the caller gave an `out` for it.
// Strings always need a temporary array of ids. A new array of strings also takes a pointer for each, and as
// much again while it grows.
uint64_t HostBytesFor(const Tensor& output, bool has_array) {
  constexpr uint64_t kBytesInArray = 16;
  if (output.type != DType::kString) return has_array ? 0 : output.bytes();
  return output.bytes() + (has_array ? 0 : output.count() * kBytesInArray);
}

// One run: takes the feeds, runs the nodes, and writes the outputs.
class Executor {
 public:
  Executor(const Graph& graph, Slots& slots, Host& host, const RunOptions& options)
      : graph_(graph),
        slots_(slots),
        host_(host),
        options_(options),
        // An expression could read a feed after `out` has overwritten it.
        nodes_(graph, slots, host, /*fuses=*/!options.overwrites_feed) {}

  Status Run(Feeds& feeds) {
    for (size_t i = 0; i < graph_.inputs.size(); ++i) SCANPAD_TRY(TakeFeed(feeds, i));
    SCANPAD_TRY(nodes_.RunBlock(graph_.main));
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

  // Whether `out` may be a feed without that feed being copied first. It may if the only output is written by
  // a scan, which reads each element before it writes it.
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
    if (feed.place.in_wasm() || Has(types::kPacked, feed.type)) return Fetch(host_, feed.place, slot.tensor);
    slot.host_array = feed.place;
    return {};
  }

  Status InOutput(ValueId id, Status status) const {
    return status.ok() ? std::move(status)
                       : status.In(Format("the output {}", Quoted{graph_.values[id].name}));
  }

  // Runs `output.writer`, which writes to `out` in wasm memory, or to a new buffer if `out` is null.
  Status ComputeInWasm(Slot& output, uint8_t* out) {
    const Node& writer = *std::exchange(output.writer, nullptr);
    Buffer& buffer = SlotOf(writer.results[0])->tensor.buffer;
    buffer = Buffer::Borrow(out);
    if (const Status status = nodes_.Compute(writer); !status.ok()) return status.In(Label(graph_, writer));
    output.tensor.buffer = std::move(buffer);
    return {};
  }

  // Moves the value `id` into `output`, and does everything that can fail before any host array is written.
  Status Prepare(ValueId id, Slot& output) {
    Tensor& tensor = output.tensor;
    tensor = TensorOf(id);
    slots_.Forward(id, output);
    const bool is_packed = Has(types::kPacked, tensor.type);
    const bool computes_now =
        output.writer != nullptr &&
        (is_packed || (output.writer->op->stream == nullptr && !options_.has_every_output));
    host_bytes_ += HostBytesFor(tensor, options_.has_every_output);
    SCANPAD_TRY(InOutput(id, MemoryLimit::Check(host_bytes_ + (computes_now ? tensor.bytes() : 0))));
    if (computes_now) SCANPAD_TRY(ComputeInWasm(output, nullptr));
    // Host::Open can create and fill a small result in one call, if its elements are ready.
    const bool is_small = output.expr != nullptr && output.expr->count < kMinFusedElements;
    if (is_packed || (is_small && !options_.has_every_output))
      SCANPAD_TRY(InOutput(id, output.Materialize(host_)));
    return PackForHost(tensor);
  }

  // This can fail only in a graph with one output, and then before anything is written to `to`.
  Status Write(Slot& output, const Destination& to) {
    if (output.writer != nullptr && output.writer->op->stream != nullptr) {
      nodes_.Stream(*output.writer, to);
      return {};
    }
    if (output.writer != nullptr) {
      SCANPAD_TRY(ComputeInWasm(output, to.place.in_wasm() ? to.place.pointer() : nullptr));
      if (to.place.in_wasm()) return {};
    }
    if (output.expr != nullptr && output.expr->has_poor_locality && !to.place.in_wasm() &&
        MemoryLimit::Check(output.tensor.bytes()).ok())
      SCANPAD_TRY(InOutput(graph_.main.results[0], output.Materialize(host_)));
    if (output.expr != nullptr) {
      output.expr->WriteAll(to.place);
    } else if (output.host_array.in_wasm()) {
      Deliver(host_, output.tensor, to);
    } else {
      Transfer(host_, to.place, output.host_array, output.tensor.bytes());
    }
    return {};
  }

  const Graph& graph_;
  Slots& slots_;
  Host& host_;
  const RunOptions& options_;
  NodeRunner nodes_;
  // What the host will allocate for the outputs that have been prepared.
  uint64_t host_bytes_ = 0;
};

}  // namespace

Status Runner::Run(Host& host, Feeds& feeds, const RunOptions& options) {
  constexpr uint64_t kMaxUnchargedSlots = 256;
  const uint64_t count = graph_.slot_count + graph_.outputs.size();
  if (count > kMaxUnchargedSlots)
    SCANPAD_TRY(MemoryLimit::ChargeStructure(count * 2 * sizeof(PendingOutput)));
  // `slots_` is null during the run. If the host throws, the next run therefore starts with new slots.
  std::unique_ptr<Slots> slots = slots_ != nullptr ? std::move(slots_) : std::make_unique<Slots>(graph_);
  Status status = Executor(graph_, *slots, host, options).Run(feeds);
  slots->ReleaseAll();
  if (slots->persistent()) slots_ = std::move(slots);
  return status;
}

}  // namespace scanpad
