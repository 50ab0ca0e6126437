// Sequences of uneven length from their places into the rows of one batch, tile by tile.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "stream/host.h"
#include "stream/pad_stream.h"

namespace scanpad {

// What is kept of one sequence. The host writes these as 32-bit words.
struct Sequence {
  // The code of a DType.
  uint32_t type;
  // In steps of its first axis.
  uint32_t length;
  uint32_t array;
  uintptr_t offset;

  [[nodiscard]] ByteRef place() const { return {array, offset}; }
};

struct SequencesScratch {
  // First, since Borders looks for it there.
  PadScratch pad;
  // StreamSequences leaves this one alone, so its caller may keep a part of the list there.
  std::array<Sequence, 2048> sequences;
};

struct BatchRows {
  DType type;
  // How many steps a row has, and how many elements a step has. Neither may be 0.
  size_t length;
  size_t step;
  // Whether the padding comes first.
  bool at_end;
  // One element, or one for each place on a last axis that is not the padded one. Empty for all bits zero.
  std::span<const uint8_t> fill;
  // Whether to write ones in place of the sequences' elements.
  bool is_mask;
};

// Writes one row for each of `sequences`, none of which is longer than a row.
void StreamSequences(Host& host, const BatchRows& rows, std::span<const Sequence> sequences,
                     const Destination& to);

}  // namespace scanpad
