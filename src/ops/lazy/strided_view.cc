#include "ops/lazy/strided_view.h"

#include <algorithm>
#include <utility>

#include "host/transfer.h"
#include "kernels/copy.h"
#include "ops/kernels/shuffle.h"

namespace scanpad {
namespace {

// A transposing copy goes in strips this many runs wide, so that each cache line it reads is used up.
constexpr size_t kStripRuns = 32;
constexpr size_t kCacheLine = 64;
// A view has poor locality if it reads more cache lines than this before it returns to the first of them.
constexpr size_t kMaxOpenLines = 256;
// From this run length on, the host copies each run directly, without the staging buffer.
constexpr size_t kMinDirectRunBytes = 2048;
// From this row length on, calling the kernels once for each row is cheaper than gathering rows into a tile.
constexpr size_t kMinRowLength = 256;

// Whether consecutive steps of `loop` read within a cache line of each other.
bool IsNear(const Loop& loop) { return loop.from > -Step(kCacheLine) && loop.from < Step(kCacheLine); }

void CopyPlane(Host& host, ByteRef to, ByteRef from, size_t bytes, Loop inner, Loop outer) {
  const bool transposing = bytes < kCacheLine && !IsNear(inner) && IsNear(outer);
  const size_t strip = transposing ? kStripRuns : inner.count;
  for (size_t left = inner.count; left > 0; left -= inner.count) {
    inner.count = std::min(strip, left);
    if (to.in_wasm() && from.in_wasm()) {
      CopyShuffling(to.pointer(), from.pointer(), bytes, inner, outer);
    } else {
      Transfer(host, to, from, bytes, inner, outer);
    }
    to = to + inner.count * inner.to;
    from = from + inner.count * inner.from;
  }
}

// Copies a run of `bytes` for each step of `depth` nested loops, which `loops` lists from the innermost out.
void CopyLoops(Host& host, ByteRef to, ByteRef from, size_t bytes, const Loop* loops, size_t depth) {
  if (depth <= 2) return CopyPlane(host, to, from, bytes, loops[0], depth == 2 ? loops[1] : Loop{});
  const Loop& loop = loops[depth - 1];
  for (size_t i = 0; i < loop.count; ++i)
    CopyLoops(host, to + i * loop.to, from + i * loop.from, bytes, loops, depth - 1);
}

// For runs shorter than a cache line: the index of the innermost loop that IsNear. Otherwise 0.
size_t FindNearLoop(size_t bytes, const Loop* loops, size_t depth) {
  for (size_t i = 0; i < depth && bytes < kCacheLine; ++i) {
    if (IsNear(loops[i])) return i;
  }
  return 0;
}

}  // namespace

void StridedView::Set(const Tensor& tensor, ByteRef location) {
  first = location;
  buffer = tensor.buffer;
  size_t step = SizeOf(tensor.type);
  for (size_t axis = tensor.rank(); axis-- > 0;) {
    steps[axis] = Step(step);
    step *= static_cast<size_t>(tensor.dims[axis]);
  }
}

void StridedView::Broadcast(DimsView dims, DimsView broadcast_dims) {
  const size_t added = broadcast_dims.size() - dims.size();
  for (size_t axis = broadcast_dims.size(); axis-- > 0;)
    steps[axis] = axis < added || dims[axis - added] == 1 ? 0 : steps[axis - added];
}

ViewExpr::ViewExpr(Host& host, DType type, DimsView dims, const StridedView& view)
    : LazyExpr(host, type, static_cast<size_t>(CountOf(dims))),
      first_(view.first),
      buffer_(view.buffer),
      run_bytes_(element_size) {
  size_t out_step = element_size;
  for (size_t axis = dims.size(); axis-- > 0;) {
    const auto length = static_cast<size_t>(dims[axis]);
    const ptrdiff_t step = view.steps[axis];
    if (length == 1) continue;
    if (depth_ == 0 && step == Step(run_bytes_)) {
      run_bytes_ *= length;
    } else if (depth_ > 0 && step == Step(loops_[depth_ - 1].count * loops_[depth_ - 1].from)) {
      loops_[depth_ - 1].count *= length;
    } else {
      loops_[depth_++] = {length, Step(out_step), step};
    }
    out_step *= length;
  }
  rows_are_splats_ = run_bytes_ == element_size && depth_ > 0 && loops_[0].from == 0;
  const size_t row = rows_are_splats_ ? loops_[0].count : run_bytes_ / element_size;
  if (first_.in_wasm() && row >= kMinRowLength) row_length = row;
  const Loop& near = loops_[FindNearLoop(run_bytes_, loops_.data(), depth_)];
  has_poor_locality = static_cast<size_t>(near.to) > kMaxOpenLines * run_bytes_ && run_bytes_ < kCacheLine;
}

void ViewExpr::CopyPart(ByteRef to, ByteRef from, size_t depth, size_t at, size_t bytes) const {
  if (depth == 0) return Transfer(host, to, from + at, bytes);
  const Loop& loop = loops_[depth - 1];
  const auto slab = static_cast<size_t>(loop.to);
  from = from + at / slab * loop.from;
  for (at %= slab; bytes > 0; at = 0) {
    const size_t slabs = at == 0 ? bytes / slab : 0;
    const size_t part = slabs > 0 ? slabs * slab : std::min(bytes, slab - at);
    if (slabs > 1 && depth > 1 && loop.from == 0 && to.in_wasm()) {
      // The slabs of a broadcast axis are equal, so only the first is gathered.
      CopyPart(to, from, depth - 1, 0, slab);
      Repeat((to + slab).pointer(), to.pointer(), slab, slabs - 1);
    } else if (slabs > 0) {
      std::array<Loop, kMaxRank> box = loops_;
      box[depth - 1].count = slabs;
      if (const size_t near = FindNearLoop(run_bytes_, box.data(), depth); near > 1)
        std::swap(box[near], box[1]);
      CopyLoops(host, to, from, run_bytes_, box.data(), depth);
    } else {
      CopyPart(to, from, depth - 1, at, part);
    }
    to = to + part;
    from = from + std::max<size_t>(slabs, 1) * loop.from;
    bytes -= part;
  }
}

Elements ViewExpr::Read(size_t first, size_t length, uint8_t* out, uint8_t* scratch) const {
  size_t at = first * element_size;
  if (row_length == 0 || length > row_length - first % row_length) {
    CopyPart(ByteRef::At(out), first_, depth_, at, length * element_size);
    return out;
  }
  ByteRef from = first_;
  for (size_t depth = depth_; depth-- > 0;) {
    const auto slab = static_cast<size_t>(loops_[depth].to);
    from = from + at / slab * loops_[depth].from;
    at %= slab;
  }
  return rows_are_splats_ ? ReadSplat(from.pointer(), length, out, scratch) : (from + at).pointer();
}

void ViewExpr::Write(size_t first, size_t length, ByteRef to, uint8_t* scratch) const {
  if (!to.in_wasm() && run_bytes_ < kMinDirectRunBytes) return LazyExpr::Write(first, length, to, scratch);
  CopyPart(to, first_, depth_, first * element_size, length * element_size);
}

// Splits the run and the loops among the axes of `dims`, innermost first. That fails if one axis would span
// two loops, as when a [10, 3] slice of a [10, 8] is reshaped to [30].
bool ViewExpr::AsView(DimsView dims, StridedView& view) const {
  Loop rest{run_bytes_ / element_size, 0, Step(element_size)};
  for (size_t axis = dims.size(), next = 0; axis-- > 0;) {
    const auto length = static_cast<size_t>(dims[axis]);
    if (rest.count == 1 && length > 1) rest = loops_[next++];
    if (rest.count % length != 0) return false;
    view.steps[axis] = rest.from;
    rest = {rest.count / length, 0, Step(rest.from * length)};
  }
  view.first = first_;
  view.buffer = buffer_;
  return true;
}

}  // namespace scanpad
