// Reading an input as if each scanned axis had one more element at its far end, for `include_initial`.
//
// An exclusive scan of that longer tensor is the inclusive scan with its initial value in front.
// It never uses the extra elements, so their values do not matter.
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
    // How many elements of the input come before this place in the longer tensor.
    size_t input_offset;
    // Whether this place holds an element of the input, and not an extra one.
    bool real;
  };
  // Finds an offset into the longer tensor, or its end.
  [[nodiscard]] Location Locate(size_t offset) const;

  // Fills [begin, end) of the longer tensor at `out`, from the input elements in that range at `in`.
  void Copy(const uint8_t* in, uint8_t* out, size_t begin, size_t end, size_t element_bytes) const;

 private:
  void Tabulate();
  // Does what Copy does, one contiguous run at a time. Returns the end of the input that it has read.
  const uint8_t* CopyRuns(const uint8_t* in, uint8_t* out, size_t begin, size_t end,
                          size_t element_bytes) const;

  DimsView dims_;
  // Bit i is set if axis i has an extra element.
  uint64_t extended_ = 0;
  bool reverse_;
  // The elements in one step along the innermost extended axis, and in that whole axis.
  size_t step_ = 1;
  size_t period_ = 1;
  // The elements in one step along the next extended axis out, or in the whole tensor.
  size_t group_ = 1;

  // If `group_` is small, runs are too short to locate one by one. The last few axes then make up a cell, and
  // `table_` gives the input index for each element of a cell: [0, 1, 0, 2, 3, 2, 0, 1, 0] extends 2 x 2
  // to 3 x 3. An extra element may have any index.
  static constexpr size_t kMaxCellElements = 1024;
  std::array<uint32_t, kMaxCellElements> table_;
  // The elements of a cell, with and without the extra ones. Both are 1 if there is no table.
  size_t cell_ = 1;
  size_t cell_input_ = 1;
  // The elements in one step along the first extended axis outside the cell, or in the whole tensor.
  size_t cell_group_ = 1;
};

}  // namespace scanpad
