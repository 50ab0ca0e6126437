// Padding short rows a vector at a time, by shuffles of bytes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/rearrange.h"

namespace scanpad {

// How one small piece of a result is made from its input. It is learnt by watching the ordinary way pad
// some probes, so it has no index rules of its own. To reflect [a, b, c] by one:
//
//   probe             0   1   2     result     1   0   1   2   1   is where each byte comes from
//   its complement  255 254 253     result   254 255 254 253 254   and where the two agree is fill
//
// A third probe gives the high bits of each index.
class Shuffle {
 public:
  // Of the piece's input, and of its result. Each is also at least a vector.
  static constexpr size_t kMostBytes = 1024;

  // `pad(input, result)` pads one piece. Gives false if a vector of the result draws on too much of the
  // input.
  template <class Pad>
  bool Learn(size_t input_bytes, size_t result_bytes, const Pad& pad) {
    Bytes probe;
    std::array<Bytes, 3> results;
    for (size_t round = 0; round < results.size(); ++round) {
      for (size_t i = 0; i < input_bytes; ++i)
        probe[i] = static_cast<uint8_t>(round == 0 ? i : round == 1 ? ~i : i >> 8);
      pad(probe.data(), results[round].data());
    }
    return Read(results, input_bytes, result_bytes);
  }

  // Pads a piece at each step of two nested loops.
  void Run(uint8_t* to, const uint8_t* from, Loop inner, Loop outer) const;

 private:
  using Bytes = std::array<uint8_t, kMostBytes>;

  // A vector of the result, from one of the input at `offset`, and another `gap` further on unless that is 0.
  struct Vector {
    size_t offset;
    size_t gap;
    BytePattern near;
    BytePattern::Sources far;
  };

  bool Read(const std::array<Bytes, 3>& results, size_t input_bytes, size_t result_bytes);

  size_t result_bytes_;
  std::array<Vector, kMostBytes / BytePattern::kBytes> vectors_;
};

}  // namespace scanpad
