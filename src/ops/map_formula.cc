#include "ops/map_formula.h"

#include <algorithm>
#include <utility>

namespace scanpad {

MapFormula::MapFormula(const Mapping& mapping, std::array<FormulaPtr, 3>& operands)
    : Formula(operands[0]->host, mapping.result_type, operands[0]->count), mapping_(mapping) {
  uniform = true;
  for (size_t i = 0; i < operands.size() && operands[i] != nullptr; ++i) {
    parts += operands[i]->parts;
    uniform = uniform && operands[i]->uniform;
    operands_[i] = std::move(operands[i]);
  }
}

// One operand is computed where the result will be, so a long chain stays within a single tile.
const uint8_t* MapFormula::Read(size_t first, size_t length, uint8_t* room, uint8_t* spare) const {
  Tiles tiles{type, mapping_.variant, {}, room, length};
  bool room_is_free = mapping_.in_place;
  for (size_t i = 0; i < operands_.size() && operands_[i] != nullptr; ++i) {
    const Formula& operand = *operands_[i];
    const bool repeats = operand.uniform && !uniform && length > kRepeatedElements;
    const size_t needed = repeats ? kRepeatedElements : length;
    const bool shares = room_is_free && !operand.uniform && operand.size == size;
    uint8_t* const own_room = shares ? room : std::exchange(spare, AfterTile(spare, needed * operand.size));
    tiles.type = operand.type;
    tiles.in[i] = {operand.Read(first, needed, own_room, spare), repeats};
    room_is_free = room_is_free && tiles.in[i].data != room;
  }
  mapping_.kernel(tiles);
  return room;
}

}  // namespace scanpad
