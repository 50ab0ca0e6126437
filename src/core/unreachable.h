// For code paths that a caller's contract rules out.
#pragma once

namespace scanpad {

// Traps, so that a broken contract stops the program instead of giving a wrong result.
//
// A switch over one of our enums lists every enumerator and has no `default`, so that -Wswitch rejects a new
// one that it does not handle. A switch over a subset of DType calls this as its `default`, and has a
// static_assert that its cases cover the subset.
[[noreturn]] inline void Unreachable() { __builtin_trap(); }

}  // namespace scanpad
