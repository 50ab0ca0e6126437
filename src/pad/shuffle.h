// Padding short rows a vector at a time, by shuffles of bytes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/rearrange.h"

namespace scanpad {

// The byte shuffles that pad one small block of a tensor. They are found by padding test inputs (probes) with
// the general code, so this class has no index rules of its own. To reflect [a, b, c] by one:
//
//   probe             0   1   2     result     1   0   1   2   1   is where each byte comes from
//   its complement  255 254 253     result   254 255 254 253 254   and where the two agree is fill
//
// A third probe gives the high bits of each index.
class Shuffle {
 public:
  // The limit on both the input and the result of a block. Each must also be at least a vector.
  static constexpr size_t kMaxBlockBytes = 1024;

  // `pad(input, result)` pads one block. Returns false if some vector of the result needs bytes from more
  // than two vectors of the input.
  template <class Pad>
  bool Build(size_t input_bytes, size_t result_bytes, const Pad& pad) {
    Bytes probe;
    std::array<Bytes, 3> results;
    for (size_t round = 0; round < results.size(); ++round) {
      for (size_t i = 0; i < input_bytes; ++i)
        probe[i] = static_cast<uint8_t>(round == 0 ? i : round == 1 ? ~i : i >> 8);
      pad(probe.data(), results[round].data());
    }
    return ReadProbes(results, input_bytes, result_bytes);
  }

  // Pads a block at each step of two nested loops.
  void Run(uint8_t* to, const uint8_t* from, Loop inner, Loop outer) const;

 private:
  using Bytes = std::array<uint8_t, kMaxBlockBytes>;

  // How a vector of the result is made: `near` picks bytes from the input vector at `offset`, and unless
  // `gap` is 0, `far` picks more from the one at `offset + gap`.
  struct Vector {
    size_t offset;
    size_t gap;
    BytePattern near;
    BytePattern::Sources far;
  };

  bool ReadProbes(const std::array<Bytes, 3>& results, size_t input_bytes, size_t result_bytes);

  size_t result_bytes_;
  std::array<Vector, kMaxBlockBytes / BytePattern::kBytes> vectors_;
};

}  // namespace scanpad
