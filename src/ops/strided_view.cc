#include "ops/strided_view.h"

#include <algorithm>
#include <utility>

#include "kernels/copy.h"

namespace scanpad {
namespace {

// A transposing copy goes in strips this many runs wide, so that each cache line it reads is used up.
constexpr size_t kStripRuns = 32;
constexpr size_t kCacheLine = 64;

size_t Distance(ptrdiff_t step) {
  return step < 0 ? 0 - static_cast<size_t>(step) : static_cast<size_t>(step);
}

void CopyPlane(uint8_t* to, const uint8_t* from, size_t bytes, Loop inner, Loop outer) {
  const bool transposing =
      bytes < kCacheLine && Distance(inner.from) > kCacheLine && Distance(outer.from) < kCacheLine;
  const size_t strip = transposing ? kStripRuns : inner.count;
  for (size_t left = inner.count; left > 0; left -= inner.count) {
    inner.count = std::min(strip, left);
    CopyStrided(to, from, bytes, inner, outer);
    to += Step(inner.count * inner.to);
    from += Step(inner.count * inner.from);
  }
}

// `loops` go from the innermost out.
void CopyLoops(uint8_t* to, const uint8_t* from, size_t bytes, const Loop* loops, size_t count) {
  if (count <= 2) return CopyPlane(to, from, bytes, loops[0], loops[1]);
  const Loop& loop = loops[count - 1];
  for (size_t i = 0; i < loop.count; ++i)
    CopyLoops(to + Step(i * loop.to), from + Step(i * loop.from), bytes, loops, count - 1);
}

}  // namespace

StridedView::StridedView(const Tensor& tensor) : first(tensor.data()), element_bytes(SizeOf(tensor.type)) {
  size_t step = element_bytes;
  for (size_t axis = tensor.rank(); axis-- > 0;) {
    steps[axis] = Step(step);
    step *= static_cast<size_t>(tensor.dims[axis]);
  }
}

StridedView StridedView::Broadcast(const Tensor& tensor, DimsView dims) {
  StridedView view(tensor);
  const size_t added = dims.size() - tensor.rank();
  for (size_t axis = dims.size(); axis-- > 0;) {
    view.steps[axis] = axis < added || tensor.dims[axis - added] == 1 ? 0 : view.steps[axis - added];
  }
  return view;
}

void StridedView::CopyTo(uint8_t* out, DimsView dims) const {
  std::array<Loop, kMaxRank> loops;
  size_t count = 0;
  size_t run = element_bytes;
  size_t out_step = element_bytes;
  for (size_t axis = dims.size(); axis-- > 0;) {
    const auto length = static_cast<size_t>(dims[axis]);
    if (length == 1) continue;
    if (count == 0 && steps[axis] == Step(run)) {
      run *= length;
    } else if (count > 0 && steps[axis] == Step(loops[count - 1].count * loops[count - 1].from)) {
      loops[count - 1].count *= length;
    } else {
      loops[count++] = {length, Step(out_step), steps[axis]};
    }
    out_step *= length;
  }
  // The second loop should be the one that reads most closely.
  for (size_t i = 2; i < count && run < kCacheLine && Distance(loops[0].from) > kCacheLine; ++i) {
    if (Distance(loops[i].from) < Distance(loops[1].from)) std::swap(loops[i], loops[1]);
  }
  CopyLoops(out, first, run, loops.data(), count);
}

}  // namespace scanpad
