#include "pad/shuffle.h"

#include <algorithm>

namespace scanpad {
namespace {

constexpr size_t kVector = BytePattern::kBytes;
// Run makes one pass over this many bytes for each vector of a block, so they should fit the L1 cache.
constexpr size_t kPassBytes = size_t{8} << 10;

// The last vector ends where the block ends, and so may overlap the one before.
size_t StartOf(size_t vector, size_t bytes) { return std::min(vector * kVector, bytes - kVector); }

}  // namespace

bool Shuffle::ReadProbes(const std::array<Bytes, 3>& results, size_t input_bytes, size_t result_bytes) {
  const auto is_fill = [&](size_t at) { return results[0][at] == results[1][at]; };
  const auto source = [&](size_t at) { return size_t{results[2][at]} << 8 | results[0][at]; };
  result_bytes_ = result_bytes;
  for (size_t vector = 0; vector * kVector < result_bytes; ++vector) {
    const size_t start = StartOf(vector, result_bytes);
    size_t lowest = input_bytes - kVector;
    size_t highest = 0;
    for (size_t at = start; at < start + kVector; ++at) {
      if (is_fill(at)) continue;
      lowest = std::min(lowest, source(at));
      highest = std::max(highest, source(at));
    }
    auto& [offset, gap, near, far] = vectors_[vector];
    offset = lowest;
    gap = std::max(highest + 1, lowest + kVector) - kVector - lowest;
    for (size_t i = 0; i < kVector; ++i) {
      near.sources[i] = far[i] = BytePattern::kConstant;
      near.constants[i] = is_fill(start + i) ? results[0][start + i] : 0;
      if (is_fill(start + i)) continue;
      const size_t index = source(start + i) - offset;
      if (index >= kVector && index < gap) return false;
      (index < kVector ? near.sources : far)[i] = static_cast<uint8_t>(index < kVector ? index : index - gap);
    }
  }
  return true;
}

void Shuffle::Run(uint8_t* to, const uint8_t* from, Loop inner, Loop outer) const {
  if (outer.count > inner.count) std::swap(inner, outer);
  const size_t blocks_per_pass =
      result_bytes_ == kVector ? inner.count : kPassBytes / std::max(result_bytes_, size_t{64});
  for (size_t row = 0; row < outer.count; ++row, to += outer.to, from += outer.from) {
    for (size_t done = 0; done < inner.count; done += blocks_per_pass) {
      const Loop pass{std::min(blocks_per_pass, inner.count - done), inner.to, inner.from};
      for (size_t vector = 0; vector * kVector < result_bytes_; ++vector) {
        const auto& [offset, gap, near, far] = vectors_[vector];
        uint8_t* const first_to = to + done * inner.to + StartOf(vector, result_bytes_);
        const uint8_t* const first_from = from + done * inner.from + offset;
        if (gap == 0) Rearrange(first_to, first_from, near, pass);
        if (gap != 0) RearrangeTwo(first_to, first_from, near, gap, far, pass);
      }
    }
  }
}

}  // namespace scanpad
