#include "pad/widening.h"

#include <algorithm>

#include "kernels/convert.h"
#include "pad/stream.h"

namespace scanpad {

void WideningHost::Copy(ByteRef to, ByteRef from, size_t bytes, Loop loop) {
  if (from.array != kWidened) return host_.Copy(to, from, bytes, loop);
  // A piece is half a window, since its input must fit a window too and may be twice as large, as from int64
  // to float32.
  constexpr size_t kPieceBytes = kWindowBytes / 2;
  for (size_t run = 0; run < loop.count; ++run) {
    for (size_t done = 0; done < bytes; done += std::min(kPieceBytes, bytes - done)) {
      CopyPiece(to + (run * loop.to + done), from.offset + run * loop.from + done,
                std::min(kPieceBytes, bytes - done));
    }
  }
}

void WideningHost::CopyPiece(ByteRef to, size_t offset, size_t bytes) {
  auto& scratch = workspace().As<PadScratch>();
  const size_t count = bytes / SizeOf(type_);
  ByteRef from = input_.place + offset / SizeOf(type_) * SizeOf(input_.type);
  if (!from.in_wasm()) {
    host_.Copy(ByteRef::At(scratch.unconverted.data()), from, count * SizeOf(input_.type), {});
    from = ByteRef::At(scratch.unconverted.data());
  }
  Convert(input_.type, type_, from.pointer(), to.in_wasm() ? to.pointer() : scratch.converted.data(), count);
  if (!to.in_wasm()) host_.Copy(to, ByteRef::At(scratch.converted.data()), bytes, {});
}

}  // namespace scanpad
