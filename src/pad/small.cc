#include "pad/small.h"

#include <span>

namespace scanpad {

// A Host that records copies instead of making them. It presents wasm memory as its array 1, since StreamPad
// would copy between wasm addresses without asking the host.
class SmallPad::Recorder final : public Host {
 public:
  Recorder(Workspace& workspace, SmallPad& pad) : workspace_(workspace), pad_(pad) {}

  static ByteRef At(const uint8_t* pointer) { return {1, ByteRef::At(pointer).offset}; }

  void CopyNested(ByteRef to, ByteRef from, size_t bytes, Loop inner, Loop outer) override {
    if (pad_.copy_count_ < pad_.copies_.size())
      pad_.copies_[pad_.copy_count_] = {to.pointer(), from.pointer(), bytes, inner, outer};
    ++pad_.copy_count_;
  }
  void Copy(ByteRef to, ByteRef from, size_t bytes, Loop loop) override {
    CopyNested(to, from, bytes, loop, {});
  }
  [[nodiscard]] size_t BreakEvenRowBytes() const override { return 0; }
  Status Open(size_t /*index*/, DType /*type*/, DimsView /*dims*/, const uint8_t* /*finished*/,
              Destination& /*out*/) override {
    __builtin_trap();
  }
  Workspace& workspace() override { return workspace_; }

 private:
  Workspace& workspace_;
  SmallPad& pad_;
};

bool SmallPad::Record(Workspace& workspace, const Source& input, PadMode mode, const PadPlan& plan) {
  const size_t size = SizeOf(input.type);
  const uint64_t input_count = CountOf(input.dims);
  const uint64_t result_count = CountOf(plan.dims());
  if (result_count == 0 || std::max(input_count, result_count) > kMaxBytes / size) return false;

  auto& scratch = workspace.As<PadScratch>();
  input_ = scratch.input.data();
  result_ = scratch.result.data();
  copy_count_ = 0;
  Recorder recorder(workspace, *this);
  // In constant mode, Run first writes the fill value over the whole result. Holds::kZeros and an empty fill
  // make StreamPad skip the borders.
  fill_ = {};
  fill_size_ = size;
  fill_count_ = mode == PadMode::kConstant ? static_cast<size_t>(result_count) : 0;
  StreamPad(recorder, {.mode = mode, .amounts = plan.amounts(), .fill = {}},
            {input.type, input.dims, Recorder::At(input_)}, plan.dims(),
            {Recorder::At(result_), Destination::Holds::kZeros});

  // If the first copy moves the whole input, the caller can write the input straight to where it goes.
  Copy& first = copies_[0];
  if (fill_count_ == 0 && first.bytes == input_count * size) {
    input_ = first.to;
    first.bytes = 0;
  }
  return copy_count_ <= copies_.size();
}

void SmallPad::Run() const {
  if (fill_count_ > 0) Repeat(result_, fill_.data(), fill_size_, fill_count_);
  for (const Copy& copy : std::span(copies_.data(), copy_count_)) {
    if (copy.bytes > 0) CopyStrided(copy.to, copy.from, copy.bytes, copy.inner, copy.outer);
  }
}

}  // namespace scanpad
