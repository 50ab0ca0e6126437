#include "kernels/rearrange.h"

#include "kernels/simd.h"

namespace scanpad {

void Rearrange(uint8_t* to, const uint8_t* from, const BytePattern& pattern, Loop loop) {
  const Tag<uint8_t> d;
  const auto sources = hn::LoadU(d, pattern.sources.data());
  const auto constants = hn::LoadU(d, pattern.constants.data());
  HWY_UNROLL(4)
  for (size_t i = 0; i < loop.count; ++i, to += loop.to, from += loop.from) {
    hn::StoreU(hn::Or(hn::TableLookupBytesOr0(hn::LoadU(d, from), sources), constants), d, to);
  }
}

void RearrangeTwo(uint8_t* to, const uint8_t* from, const BytePattern& pattern, size_t gap,
                  const BytePattern::Sources& far, Loop loop) {
  const Tag<uint8_t> d;
  const auto near_sources = hn::LoadU(d, pattern.sources.data());
  const auto far_sources = hn::LoadU(d, far.data());
  const auto constants = hn::LoadU(d, pattern.constants.data());
  for (size_t i = 0; i < loop.count; ++i, to += loop.to, from += loop.from) {
    hn::StoreU(hn::Or3(hn::TableLookupBytesOr0(hn::LoadU(d, from), near_sources),
                       hn::TableLookupBytesOr0(hn::LoadU(d, from + gap), far_sources), constants),
               d, to);
  }
}

}  // namespace scanpad
