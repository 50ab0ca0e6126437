#include "lazy/map_expr.h"

#include <algorithm>
#include <utility>

namespace scanpad {

MapExpr::MapExpr(const Mapping& mapping, std::array<ExprPtr, 3>& operands)
    : LazyExpr(operands[0]->host, mapping.result_type, operands[0]->count), mapping_(mapping) {
  for (size_t i = 0; i < operands.size() && operands[i] != nullptr; ++i) {
    parts += operands[i]->parts;
    has_wide_part |= operands[i]->has_wide_part;
    if (operands[i]->stretch > 0 && (stretch == 0 || operands[i]->stretch < stretch))
      stretch = operands[i]->stretch;
    operands_[i] = std::move(operands[i]);
  }
}

// One operand is computed where the result will be, so a long chain stays within a single tile.
Elements MapExpr::Read(size_t first, size_t length, uint8_t* room, uint8_t* spare) const {
  Tiles tiles{type, mapping_.variant, {}, room, length};
  uint8_t* const repeated = std::exchange(spare, spare + kRepeatedElements * size);
  bool room_is_free = mapping_.in_place;
  bool repeats = true;
  for (size_t i = 0; i < operands_.size() && operands_[i] != nullptr; ++i) {
    const LazyExpr& operand = *operands_[i];
    const bool shares = room_is_free && operand.size == size;
    uint8_t* const own_room = shares ? room : std::exchange(spare, AfterTile(spare, length * operand.size));
    const Elements read = operand.Read(first, length, own_room, spare);
    if (read.repeats) spare += kRepeatedElements * operand.size;
    room_is_free = room_is_free && read.data != room;
    repeats = repeats && read.repeats;
    tiles.type = operand.type;
    tiles.in[i] = read;
  }
  if (repeats) {
    tiles.out = repeated;
    tiles.count = kRepeatedElements;
  }
  mapping_.kernel(tiles);
  return {tiles.out, repeats};
}

}  // namespace scanpad
