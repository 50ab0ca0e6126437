#include "lazy/concat_expr.h"

#include <algorithm>
#include <utility>

namespace scanpad {

void ConcatExpr::Append(ExprPtr operand) {
  parts += operand->parts;
  operands_[operand_count_++] = std::move(operand);
}

void ConcatExpr::Assemble(size_t first, size_t length, ByteRef to, uint8_t* spare, bool by_rows) const {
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
      const Elements share = operand.Read(at, end - at, spare, AfterTile(spare, (end - at) * size));
      if (share.repeats) Repeat(spare, share.data, size, end - at);
      from = share.repeats ? spare : share.data;
    }
    while (at < end) {
      const size_t run = std::min(end - at, width - at % width);
      const ByteRef place = to + (at / width * row + start + at % width - first) * size;
      if (by_rows) {
        operand.Write(at, run, place, spare);
        at += run;
        continue;
      }
      const size_t runs = run == width ? (end - at) / width : 1;
      CopyStrided(place.pointer(), from, run * size, {runs, Step(row * size), Step(width * size)});
      from += runs * run * size;
      at += runs * run;
    }
    start += width;
  }
}

Elements ConcatExpr::Read(size_t first, size_t length, uint8_t* room, uint8_t* spare) const {
  Assemble(first, length, ByteRef::At(room), spare, count / rows_ >= kTileElements);
  return room;
}

void ConcatExpr::Write(size_t first, size_t length, ByteRef to, uint8_t* spare) const {
  // With rows this long, a few calls for each cost less than a pass through the scratch.
  constexpr size_t kStraightRowBytes = size_t{4} << 10;
  if (count / rows_ * size < kStraightRowBytes) return LazyExpr::Write(first, length, to, spare);
  Assemble(first, length, to, spare, true);
}

}  // namespace scanpad
