// Checks for code that the fuzzers share with the tests, where a failure must end the process.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace scanpad::test {

inline void Require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

}  // namespace scanpad::test
