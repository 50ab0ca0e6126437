#include "graph/run/stream_expr.h"

namespace scanpad {
namespace {

// A Host with one more array, kInput, whose bytes are computed from an expression when they are copied.
class ExprHost final : public Host {
 public:
  static constexpr ByteRef kInput{UINT32_MAX, 0};

  ExprHost(Host& host, const LazyExpr& input, uint8_t* scratch)
      : host_(host), input_(input), scratch_(scratch) {}

  void Copy(ByteRef to, ByteRef from, size_t bytes, Loop loop) override {
    if (from.array != kInput.array) return host_.Copy(to, from, bytes, loop);
    for (size_t i = 0; i < loop.count; ++i)
      input_.Write((from + i * loop.from).offset / input_.element_size, bytes / input_.element_size,
                   to + i * loop.to, scratch_);
  }
  void CopyNested(ByteRef to, ByteRef from, size_t bytes, Loop inner, Loop outer) override {
    if (from.array != kInput.array) return host_.CopyNested(to, from, bytes, inner, outer);
    Host::CopyNested(to, from, bytes, inner, outer);
  }
  Status Open(size_t index, DType type, DimsView dims, const uint8_t* finished, Destination& out) override {
    return host_.Open(index, type, dims, finished, out);
  }
  Workspace& workspace() override { return host_.workspace(); }

 private:
  Host& host_;
  const LazyExpr& input_;
  uint8_t* scratch_;
};

}  // namespace

void StreamFromExpr(const Call& call, const LazyExpr& input, uint8_t* scratch, DimsView result_dims,
                    const Destination& to) {
  ExprHost host(input.host, input, scratch);
  call.op.stream(call, host, ExprHost::kInput, result_dims, to);
}

}  // namespace scanpad
