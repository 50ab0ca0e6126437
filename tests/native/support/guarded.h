// Buffers for kernel tests, and the lengths to try.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "support/array.h"

namespace scanpad::test {

// Bytes that start `shift` past an aligned address. Poison before them shows a stray write, and they
// end where their allocation does, so that AddressSanitizer sees any access beyond.
class Guarded {
 public:
  Guarded(const Bytes& bytes, size_t shift);
  static Guarded Poisoned(size_t size, size_t shift) { return {Bytes(size, kPoison), shift}; }

  uint8_t* data() { return storage_.data() + shift_; }
  // Ends the process if the guard has been written to.
  [[nodiscard]] Bytes bytes() const;

 private:
  Bytes storage_;
  size_t shift_;
};

// Every length from 1 to past two vectors of bytes, and those within 5 of each of `edges`.
std::vector<size_t> LengthsAround(std::initializer_list<size_t> edges);

}  // namespace scanpad::test
