// Moving bytes: the one kernel behind Pad, Slice, Concat, Transpose and Expand.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/shared.h"

namespace scanpad {

// Repeats a copy `count` times. After each, the destination moves by `to` bytes and the source by `from`
// bytes. So {3, 4, 0} writes one run three times, 4 bytes apart.
struct Loop {
  size_t count = 1;
  ptrdiff_t to = 0;
  ptrdiff_t from = 0;
};

// A size as a step of a Loop. On wasm a step of 2 GiB or more wraps, as the addresses do.
constexpr ptrdiff_t Step(size_t bytes) { return static_cast<ptrdiff_t>(bytes); }

// Copies a run of `bytes` for each step of two nested loops, in any order. No run that is written
// may overlap one that is read.
SCANPAD_SHARED void CopyStrided(uint8_t* to, const uint8_t* from, size_t bytes, Loop inner = {},
                                Loop outer = {});

// Writes `count` copies of from[0, bytes).
inline void Repeat(uint8_t* to, const uint8_t* from, size_t bytes, size_t count) {
  CopyStrided(to, from, bytes, {count, Step(bytes), 0});
}

// For each step of `outer`, copies the runs numbered by `indices` to consecutive places.
SCANPAD_SHARED void GatherRuns(uint8_t* to, const uint8_t* from, size_t bytes, const uint32_t* indices,
                               size_t count, Loop outer);

}  // namespace scanpad
