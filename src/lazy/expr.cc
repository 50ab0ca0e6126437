#include "lazy/expr.h"

#include <algorithm>
#include <array>
#include <utility>

#include "stream/transfer.h"

namespace scanpad {
namespace {

uint8_t* ScratchOf(Host& host) {
  return host.workspace().As<std::array<uint8_t, kExprScratchBytes>>().data();
}

}  // namespace

void LazyExpr::Write(size_t first, size_t length, ByteRef to, uint8_t* spare) const {
  if (!to.in_wasm()) return WriteByPieces(first, length, to, spare);
  const size_t tile_length = has_wide_part ? kTileElements / 2 : kTileElements;
  for (size_t piece = 0; length > 0; first += piece, length -= piece, to = to + piece * size) {
    piece = std::min(tile_length, length);
    if (stretch > 0) piece = std::min(piece, stretch - first % stretch);
    const Elements tile = Read(first, piece, to.pointer(), spare);
    if (tile.repeats) {
      Repeat(to.pointer(), tile.data, size, piece);
    } else if (tile.data != to.pointer()) {
      CopyStrided(to.pointer(), tile.data, piece * size);
    }
  }
}

void LazyExpr::WriteByPieces(size_t first, size_t length, ByteRef to, uint8_t* spare) const {
  for (size_t piece = 0; length > 0; first += piece, length -= piece, to = to + piece * size) {
    piece = std::min(kOutgoingBytes / size, length);
    Write(first, piece, ByteRef::At(spare), spare + kOutgoingBytes);
    Transfer(host, to, ByteRef::At(spare), piece * size);
  }
}

Elements LazyExpr::Repeating(const uint8_t* element, size_t length, uint8_t* room, uint8_t* spare) const {
  const bool repeats = length > kRepeatedElements;
  Repeat(repeats ? spare : room, element, size, std::min(length, kRepeatedElements));
  return {repeats ? spare : room, repeats};
}

void LazyExpr::WriteAll(ByteRef to) const { Write(0, count, to, ScratchOf(host)); }

Status LazyTensor::Materialize(Host& host) {
  if (!outside.in_wasm()) return Fetch(host, std::exchange(outside, {}), tensor);
  if (expr == nullptr) return {};
  const ExprPtr taken = std::move(expr);
  if (tensor.data() != nullptr) {
    taken->WriteByPieces(0, taken->count, place(), ScratchOf(host));
    return {};
  }
  SCANPAD_TRY(tensor.Allocate());
  taken->WriteAll(place());
  return {};
}

}  // namespace scanpad
