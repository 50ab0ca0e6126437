// What the plain exports and TypeScript must agree on. write_abi.cc writes TypeScript's copy.
#pragma once

#include <array>
#include <cstdint>

#include "core/limits.h"
#include "stream/workspace.h"

// Declares an imported function: one of `HOST` in js/core/runtime.ts, or an export of `base`.
#define SCANPAD_IMPORT(name) extern "C" [[clang::import_name(#name)]]

namespace scanpad {

// Numbers that are too many for a function's parameters. JavaScript sees a Float64Array.
struct Mailbox {
  // One tensor.
  double type;
  double array;
  double offset;
  double rank;
  std::array<double, kMaxRank> dims;
  // The axes of a call, and after them its pads.
  std::array<double, 3 * kMaxRank> list;
};

enum ScanFlag : uint8_t { kExclusive = 1, kReverse = 2, kSequential = 4, kIncludeInitial = 8, kSkipNan = 16 };

// The workspace during a small scan. JavaScript fills `initial` and `tile`, and takes the result from `tile`.
struct SmallScanScratch {
  // Rows up to this size leave room in `carry` for whatever a kernel keeps of each column.
  static constexpr size_t kLongestRow = kWindowBytes / 4;

  Window tile;
  Window carry;
  // One value, or one for each scan.
  Window initial;
};

// How many small pads are remembered.
inline constexpr size_t kSmallPadSlots = 16;

}  // namespace scanpad
