#include "ops/lazy/expr.h"

#include <algorithm>
#include <array>
#include <utility>

#include "host/transfer.h"

namespace scanpad {
namespace {

uint8_t* ScratchOf(Host& host) {
  return host.workspace().As<std::array<uint8_t, kExprScratchBytes>>().data();
}

}  // namespace

void LazyExpr::Write(size_t first, size_t length, ByteRef to, uint8_t* scratch) const {
  if (!to.in_wasm()) return WriteStaged(first, length, to, scratch);
  for (size_t chunk = 0; length > 0; first += chunk, length -= chunk, to = to + chunk * element_size) {
    chunk = std::min(kTileElements, length);
    if (row_length > 0) chunk = std::min(chunk, row_length - first % row_length);
    const Elements tile = Read(first, chunk, to.pointer(), scratch);
    if (tile.is_splat) {
      Repeat(to.pointer(), tile.data, element_size, chunk);
    } else if (tile.data != to.pointer()) {
      CopyStrided(to.pointer(), tile.data, chunk * element_size);
    }
  }
}

void LazyExpr::WriteStaged(size_t first, size_t length, ByteRef to, uint8_t* scratch) const {
  for (size_t chunk = 0; length > 0; first += chunk, length -= chunk, to = to + chunk * element_size) {
    chunk = std::min(kStagingBytes / element_size, length);
    Write(first, chunk, ByteRef::At(scratch), scratch + kStagingBytes);
    Transfer(host, to, ByteRef::At(scratch), chunk * element_size);
  }
}

Elements LazyExpr::ReadSplat(const uint8_t* element, size_t length, uint8_t* out, uint8_t* scratch) const {
  const bool is_splat = length > kSplatElements;
  Repeat(is_splat ? scratch : out, element, element_size, std::min(length, kSplatElements));
  return {is_splat ? scratch : out, is_splat};
}

void LazyExpr::WriteAll(ByteRef to) const { Write(0, count, to, ScratchOf(host)); }

Status LazyTensor::Materialize(Host& host) {
  if (!host_array.in_wasm()) return Fetch(host, std::exchange(host_array, {}), tensor);
  if (expr == nullptr) return {};
  const ExprPtr taken = std::move(expr);
  if (tensor.data() != nullptr) {
    taken->WriteStaged(0, taken->count, location(), ScratchOf(host));
    return {};
  }
  SCANPAD_TRY(tensor.Allocate());
  taken->WriteAll(location());
  return {};
}

}  // namespace scanpad
