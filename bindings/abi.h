// What the modules' C exports and TypeScript must agree on. write_abi.cc writes TypeScript's copy.
#pragma once

#include <array>
#include <cstdint>

#include "core/limits.h"
#include "core/shared.h"
#include "host/workspace.h"

// Defines a function that TypeScript calls. js/wasm/MODULE.ts has its type.
#define SCANPAD_EXPORT extern "C" SCANPAD_SHARED
// Declares an imported function: a callback of host_imports.h, or an export of `base`.
#define SCANPAD_IMPORT(name) extern "C" [[clang::import_name(#name)]]

namespace scanpad {

// The arguments and results that do not fit a function's parameters. JavaScript sees it as a Float64Array.
struct Mailbox {
  // One tensor. `array` and `offset` are its ByteRef.
  double type;
  double array;
  double offset;
  double rank;
  std::array<double, kMaxRank> dims;
  // Integers whose meaning each export gives, such as the axes and then the amounts of a pad.
  std::array<double, 3 * kMaxRank> list;
};

enum ScanFlag : uint8_t { kExclusive = 1, kReverse = 2, kSequential = 4, kIncludeInitial = 8, kSkipNan = 16 };

// The workspace during a small scan. JavaScript fills `initial` and `tile`, and takes the result from `tile`.
struct SmallScanScratch {
  // For rows of up to this many bytes, the running values of all columns fit in `carry`.
  static constexpr size_t kMaxRowBytes = kWindowBytes / 4;

  Window tile;
  Window carry;
  // One value, or one for each scan.
  Window initial;
  // The accumulators of a tile of 8-bit or 16-bit integers.
  Window widened;
};

// How many plans of small pads are cached.
inline constexpr size_t kSmallPadSlots = 16;

}  // namespace scanpad
