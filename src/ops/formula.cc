#include "ops/formula.h"

#include <algorithm>
#include <array>
#include <utility>

#include "stream/transfer.h"

namespace scanpad {

void Formula::Write(size_t first, size_t length, Place to, uint8_t* spare) const {
  const size_t most = to.ours() ? kTileElements : kOutgoingBytes / size;
  while (length > 0) {
    const size_t piece = std::min(most, length);
    if (!to.ours()) {
      Write(first, piece, Place::At(spare), spare + kOutgoingBytes);
      host.Copy(to, Place::At(spare), piece * size, {});
    } else if (const uint8_t* const tile = Read(first, piece, to.pointer(), spare); tile != to.pointer()) {
      CopyStrided(to.pointer(), tile, piece * size);
    }
    first += piece;
    length -= piece;
    to = to + piece * size;
  }
}

void Formula::WriteAll(Place to) const {
  Write(0, count, to, host.workspace().As<std::array<uint8_t, kFormulaScratchBytes>>().data());
}

Status LazyTensor::Settle(Host& host) {
  if (!outside.ours()) return Fetch(host, std::exchange(outside, {}), tensor);
  if (formula == nullptr) return {};
  const FormulaPtr taken = std::move(formula);
  if (tensor.data() == nullptr) SCANPAD_TRY(tensor.Allocate());
  taken->WriteAll(place());
  return {};
}

void FormulaHost::Copy(Place to, Place from, size_t bytes, Loop loop) {
  if (from.array != kInput.array) return formula_.host.Copy(to, from, bytes, loop);
  for (size_t i = 0; i < loop.count; ++i) {
    formula_.Write((from + i * loop.from).offset / formula_.size, bytes / formula_.size, to + i * loop.to,
                   scratch_);
  }
}

void FormulaHost::CopyNested(Place to, Place from, size_t bytes, Loop inner, Loop outer) {
  if (from.array != kInput.array) return formula_.host.CopyNested(to, from, bytes, inner, outer);
  Host::CopyNested(to, from, bytes, inner, outer);
}

}  // namespace scanpad
