#include "ops/lazy/concat_expr.h"

#include <algorithm>
#include <utility>

namespace scanpad {

void ConcatExpr::Append(ExprPtr operand) {
  node_count += operand->node_count;
  operands_[operand_count_++] = std::move(operand);
}

void ConcatExpr::Assemble(size_t first, size_t length, ByteRef to, uint8_t* scratch, bool by_rows) const {
  const size_t row = count / rows_;
  size_t start = 0;
  for (size_t i = 0; i < operand_count_; ++i) {
    const LazyExpr& operand = *operands_[i];
    const size_t width = operand.count / rows_;
    // How many of the operand's elements come before a position of the result.
    const auto before = [&](size_t position) {
      return position / row * width + std::clamp(position % row, start, start + width) - start;
    };
    size_t at = before(first);
    const size_t end = before(first + length);
    const uint8_t* from = nullptr;
    if (!by_rows && at < end) {
      const Elements share =
          operand.Read(at, end - at, scratch, AfterTile(scratch, (end - at) * element_size));
      if (share.is_splat) Repeat(scratch, share.data, element_size, end - at);
      from = share.is_splat ? scratch : share.data;
    }
    while (at < end) {
      const size_t run = std::min(end - at, width - at % width);
      const ByteRef target = to + (at / width * row + start + at % width - first) * element_size;
      if (by_rows) {
        operand.Write(at, run, target, scratch);
        at += run;
        continue;
      }
      const size_t runs = run == width ? (end - at) / width : 1;
      CopyStrided(target.pointer(), from, run * element_size,
                  {runs, Step(row * element_size), Step(width * element_size)});
      from += runs * run * element_size;
      at += runs * run;
    }
    start += width;
  }
}

Elements ConcatExpr::Read(size_t first, size_t length, uint8_t* out, uint8_t* scratch) const {
  Assemble(first, length, ByteRef::At(out), scratch, count / rows_ >= kTileElements);
  return out;
}

void ConcatExpr::Write(size_t first, size_t length, ByteRef to, uint8_t* scratch) const {
  // With rows this long, a few calls for each cost less than a pass through the scratch.
  constexpr size_t kMinDirectRowBytes = size_t{4} << 10;
  if (count / rows_ * element_size < kMinDirectRowBytes) return LazyExpr::Write(first, length, to, scratch);
  Assemble(first, length, to, scratch, true);
}

}  // namespace scanpad
