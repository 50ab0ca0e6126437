// Reading an input as if each scanned axis had one more place at its far end.
//
// An exclusive scan of that longer tensor is the inclusive scan with its initial value in front.
// It never uses the extra places, so they are left unwritten.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/dims.h"

namespace scanpad {

class Spread {
 public:
  Spread(DimsView long_dims, std::span<const int64_t> axes, bool reverse);

  struct Location {
    // How many elements of the input come before it.
    size_t input_offset;
    // Whether it is an element of the input, and not an extra place.
    bool real;
  };
  // Finds an offset into the longer tensor, or its end.
  [[nodiscard]] Location Locate(size_t offset) const;

  // Fills [begin, end) of the longer tensor at `out`, from the input elements in that range at `in`.
  void Copy(const uint8_t* in, uint8_t* out, size_t begin, size_t end, size_t element_bytes) const;

 private:
  void Tabulate();
  // Copy, run by run. Returns the end of what it has read.
  const uint8_t* CopyRuns(const uint8_t* in, uint8_t* out, size_t begin, size_t end,
                          size_t element_bytes) const;

  DimsView dims_;
  uint64_t extended_ = 0;
  bool reverse_;
  // Of the innermost longer axis: the elements in one step along it, and in all of it.
  size_t step_ = 1;
  size_t period_ = 1;
  // The elements in one step along the next longer axis out, or in the whole tensor.
  size_t group_ = 1;

  // Where those are few, runs are too short to find one by one. The last axes then make up a cell, and a
  // table gives each place of a cell its element of the input: [0, 1, 0, 2, 3, 2, 0, 1, 0] for 2 x 2
  // elements in 3 x 3 places. An extra place takes any.
  static constexpr size_t kLargestCell = 1024;
  std::array<uint32_t, kLargestCell> table_;
  // The places and the input elements of a cell. With no table, 1.
  size_t cell_ = 1;
  size_t cell_input_ = 1;
  // The places in one step along the first longer axis outside the cell, or in the whole tensor.
  size_t cell_group_ = 1;
};

}  // namespace scanpad
