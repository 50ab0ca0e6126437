#include "graph/stream_expr.h"

#include <utility>

namespace scanpad {
namespace {

// Shows a stream two more arrays: its input, which an expression gives, and its result, which one takes.
class ExprHost final : public Host {
 public:
  static constexpr ByteRef kInput{UINT32_MAX, 0};
  static constexpr ByteRef kResult{UINT32_MAX - 1, 0};

  ExprHost(Host& host, const StreamEnds& ends) : host_(host), ends_(ends) {}

  void Copy(ByteRef to, ByteRef from, size_t bytes, Loop loop) override {
    if (!Concerns(to, from)) return host_.Copy(to, from, bytes, loop);
    for (size_t i = 0; i < loop.count; ++i) CopyRun(to + i * loop.to, from + i * loop.from, bytes);
  }
  void CopyNested(ByteRef to, ByteRef from, size_t bytes, Loop inner, Loop outer) override {
    if (!Concerns(to, from)) return host_.CopyNested(to, from, bytes, inner, outer);
    Host::CopyNested(to, from, bytes, inner, outer);
  }
  Status Open(size_t index, DType type, DimsView dims, const uint8_t* finished, Destination& out) override {
    return host_.Open(index, type, dims, finished, out);
  }
  Workspace& workspace() override { return host_.workspace(); }

 private:
  static bool Concerns(ByteRef to, ByteRef from) {
    return from.array == kInput.array || to.array == kResult.array;
  }

  // A scan along one axis writes each tile of its result once, from our memory, and does not read it back.
  void CopyRun(ByteRef to, ByteRef from, size_t bytes) {
    if (from.array == kInput.array) {
      const size_t size = ends_.input->size;
      return ends_.input->Write(from.offset / size, bytes / size, to, ends_.scratch);
    }
    const auto& scan = static_cast<const ScanExpr&>(*ends_.follower->leader);
    const size_t first = to.offset / scan.size;
    scan.Show(from.pointer(), first);
    ends_.follower->Write(first, bytes / scan.size, ends_.to.place + first * ends_.follower->size,
                          ends_.scratch);
  }

  Host& host_;
  const StreamEnds& ends_;
};

}  // namespace

void StreamBetween(const Call& call, Host& host, DimsView result_dims, const StreamEnds& ends) {
  if (ends.input == nullptr && ends.follower == nullptr)
    return call.op.stream(call, host, ends.from, result_dims, ends.to);
  ExprHost stand_in(host, ends);
  call.op.stream(call, stand_in, ends.input != nullptr ? ExprHost::kInput : ends.from, result_dims,
                 ends.follower != nullptr ? Destination{ExprHost::kResult} : ends.to);
}

ScanExpr::ScanExpr(Host& host, const Call& call, LazyTensor& input, Buffer scratch)
    : LazyExpr(host, input.tensor.type, input.tensor.count()),
      input_{input.tensor, input.outside, std::move(input.expr)},
      axis_(call[1]),
      inputs_{&input_.tensor, &axis_},
      attributes_{call.attributes[0], call.attributes[1]},
      call_{call.op, call.version, inputs_, attributes_, call.strings, call.sequential},
      scratch_(std::move(scratch)) {
  leader = this;
}

Elements ScanExpr::Read(size_t first, size_t /*length*/, uint8_t* /*room*/, uint8_t* /*spare*/) const {
  return tile_ + (first - tile_start_) * size;
}

void ScanExpr::Lead(const LazyExpr& whole, ByteRef to) const {
  StreamBetween(
      call_, host, input_.tensor.dims,
      {input_.expr.get(), input_.place(), &whole != this ? &whole : nullptr, {to}, scratch_.data()});
}

}  // namespace scanpad
