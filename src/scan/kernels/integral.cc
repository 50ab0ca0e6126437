#include "scan/kernels/integral.h"

#include <cstring>

#include "kernels/simd.h"

namespace scanpad {
namespace {

// out[i] = above[i] + in[0] + ... + in[i]. Eight bytes at a time are summed in 16-bit lanes.
HWY_INLINE void IntegrateRow(const uint8_t* in, const uint32_t* above, uint32_t* out, size_t width) {
  const Tag<uint16_t> d16;
  const Tag<uint32_t> d32;
  const Tag<uint64_t> d64;
  const auto later_half = Opaque(hn::VecFromMask(d16, hn::Not(hn::FirstN(d16, 4))));
  auto sum = hn::Zero(d32);
  for (; width >= 32; width -= 32, in += 32, above += 32, out += 32) {
    HWY_UNROLL(4)
    for (size_t at = 0; at < 32; at += 8) {
      auto fours = hn::BitCast(d64, hn::PromoteTo(d16, hn::LoadU(hn::Full64<uint8_t>(), in + at)));
      fours = hn::Add(fours, hn::ShiftLeft<16>(fours));
      fours = hn::Add(fours, hn::ShiftLeft<32>(fours));
      auto eight = hn::BitCast(d16, fours);
      eight = hn::Add(eight, hn::And(hn::Broadcast<3>(eight), later_half));
      const auto low = hn::Add(sum, hn::PromoteLowerTo(d32, eight));
      const auto high = hn::Add(sum, hn::PromoteUpperTo(d32, eight));
      sum = hn::Broadcast<3>(high);
      hn::StoreU(hn::Add(low, hn::LoadU(d32, above + at)), d32, out + at);
      hn::StoreU(hn::Add(high, hn::LoadU(d32, above + at + 4)), d32, out + at + 4);
    }
  }
  uint32_t rest = hn::GetLane(sum);
  for (size_t i = 0; i < width; ++i) {
    rest += in[i];
    out[i] = above[i] + rest;
  }
}

}  // namespace

void IntegrateBytes(const ScanTile& tile, bool margin) {
  const size_t skipped = margin ? 1 : 0;
  const size_t width = tile.width;
  const size_t row_bytes = width * sizeof(uint32_t);
  const auto* in = static_cast<const uint8_t*>(tile.in);
  auto* out = static_cast<uint32_t*>(tile.out);
  auto* const carry = static_cast<uint32_t*>(tile.carry);
  if (tile.done == 0) std::memset(carry, 0, row_bytes);
  for (size_t slab = 0; slab < tile.slabs; ++slab) {
    for (size_t row = 0; row < tile.rows; ++row, out += width) {
      if (margin && tile.done + row == 0) {
        std::memset(out, 0, row_bytes);
        continue;
      }
      out[0] = 0;
      IntegrateRow(in, (row == 0 ? carry : out - width) + skipped, out + skipped, width - skipped);
      in += width - skipped;
    }
  }
  std::memcpy(carry, out - width, row_bytes);
}

}  // namespace scanpad
