// Copies sequences of uneven length into the rows of one batch, and pads each row.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "host/host.h"
#include "pad/stream.h"

namespace scanpad {

// The part of one sequence that goes into the batch. JavaScript writes a table of these as a Uint32Array.
struct Sequence {
  // The code of a DType.
  uint32_t type;
  // Its length along its first axis.
  uint32_t length;
  // Where it starts, as in a ByteRef.
  uint32_t array;
  uintptr_t offset;

  [[nodiscard]] ByteRef place() const { return {array, offset}; }
};
static_assert(std::is_trivially_copyable_v<Sequence>, "the table is copied in as bytes");
static_assert(sizeof(void*) != sizeof(uint32_t) || sizeof(Sequence) == 4 * sizeof(uint32_t),
              "in wasm, each member must be one 32-bit word");

// The workspace while a batch is padded.
struct SequencesScratch {
  PadScratch pad;
  // A part of the list of sequences. It is for the caller: StreamSequences does not touch it.
  std::array<Sequence, 2048> sequences;
};
static_assert(offsetof(SequencesScratch, pad) == 0,
              "Borders and FetchFill see the workspace as a PadScratch");

struct BatchRows {
  DType type;
  // A batch of dims [batch, 448, 80] has a `length` of 448 and a `step` of 80 elements. Neither may be 0.
  size_t length;
  size_t step;
  // Whether the padding comes first.
  bool at_end;
  // One element, or one for each place on a last axis that is not the padded one. Empty for all bits zero.
  std::span<const uint8_t> fill;
  // Whether to write ones in place of the sequences' elements.
  bool is_mask;
  // As in PadConfig.
  const Source* long_fill = nullptr;
};

// Writes one row for each of `sequences`, none of which is longer than a row.
void StreamSequences(Host& host, const BatchRows& rows, std::span<const Sequence> sequences,
                     const Destination& to);

}  // namespace scanpad
