#include "ops/kernels/shuffle.h"

#include <array>

#include "kernels/simd.h"

namespace scanpad {
namespace {

constexpr size_t kMaxSpacing = 4;

// Writes `vectors` vectors for each step of `outer`, of elements that lie kSpacing elements apart.
template <size_t kSpacing>
[[gnu::noinline]] void PickSpaced(uint8_t* to, const uint8_t* from, size_t bytes, size_t vectors,
                                  Loop outer) {
  const Tag<uint8_t> d;
  // Result byte i comes from input byte i + (kSpacing - 1) * skipped[i], where skipped[i] is i rounded down
  // to a whole element.
  const auto skipped = hn::And(hn::Iota(d, 0), hn::Set(d, static_cast<uint8_t>(0 - bytes)));
  auto source = hn::Iota(d, 0);
  for (size_t i = 1; i < kSpacing; ++i) source = hn::Add(source, skipped);
  std::array<hn::Vec<Tag<uint8_t>>, kSpacing> picks{};
  HWY_UNROLL(4)
  for (auto& pick : picks) {
    pick = hn::Or(source, hn::VecFromMask(d, hn::Gt(source, hn::Set(d, kVectorBytes - 1))));
    source = hn::Sub(source, hn::Set(d, kVectorBytes));
  }
  for (size_t row = 0; row < outer.count; ++row, to += outer.to, from += outer.from) {
    for (size_t at = 0; at < vectors * kVectorBytes; at += kVectorBytes) {
      auto picked = hn::Zero(d);
      HWY_UNROLL(4)
      for (size_t i = 0; i < kSpacing; ++i) {
        const auto loaded = hn::LoadU(d, from + at * kSpacing + i * kVectorBytes);
        picked = hn::Or(picked, hn::TableLookupBytesOr0(loaded, picks[i]));
      }
      hn::StoreU(picked, d, to + at);
    }
  }
}

// Transposes 32-bit elements in blocks of 4 x 4. `inner.count` and `outer.count` must be multiples of 4.
[[gnu::noinline]] void TransposeWords(uint8_t* to, const uint8_t* from, Loop inner, Loop outer) {
  const Tag<uint8_t> bytes;
  const Tag<uint32_t> words;
  const Tag<uint64_t> pairs;
  for (size_t row = 0; row < outer.count; row += 4, to += 4 * outer.to, from += kVectorBytes) {
    const uint8_t* in = from;
    for (size_t column = 0; column < inner.count; column += 4, in += 4 * inner.from) {
      const auto load = [&](ptrdiff_t i) {
        return hn::BitCast(words, hn::LoadU(bytes, in + i * inner.from));
      };
      const auto store = [&](ptrdiff_t i, auto upper, auto lower) {
        const auto first = hn::BitCast(pairs, upper);
        const auto second = hn::BitCast(pairs, lower);
        uint8_t* const out = to + i * outer.to + column * sizeof(uint32_t);
        hn::StoreU(hn::BitCast(bytes, hn::InterleaveLower(pairs, first, second)), bytes, out);
        hn::StoreU(hn::BitCast(bytes, hn::InterleaveUpper(pairs, first, second)), bytes, out + outer.to);
      };
      const std::array rows = {load(0), load(1), load(2), load(3)};
      store(0, hn::InterleaveLower(words, rows[0], rows[1]), hn::InterleaveLower(words, rows[2], rows[3]));
      store(2, hn::InterleaveUpper(words, rows[0], rows[1]), hn::InterleaveUpper(words, rows[2], rows[3]));
    }
  }
}

}  // namespace

void CopyShuffling(uint8_t* to, const uint8_t* from, size_t bytes, Loop inner, Loop outer) {
  const bool is_element = (bytes == 1 || bytes == 2 || bytes == 4) && inner.to == Step(bytes);
  const size_t spacing = is_element && inner.from % inner.to == 0 ? inner.from / inner.to : 0;
  size_t done = 0;
  if (is_element && bytes == 4 && outer.from == 4 && outer.count >= 4) {
    done = inner.count - inner.count % 4;
    const size_t rows = outer.count - outer.count % 4;
    TransposeWords(to, from, {done, inner.to, inner.from}, {rows, outer.to, outer.from});
    if (rows < outer.count) {
      CopyStrided(to + Step(rows * outer.to), from + rows * bytes, bytes, {done, inner.to, inner.from},
                  {outer.count - rows, outer.to, outer.from});
    }
  } else if (spacing >= 2 && spacing <= kMaxSpacing && inner.count * bytes > 2 * kVectorBytes) {
    // The last element is left out, since a vector that ends with it would read past it.
    const size_t vectors = (inner.count - 1) * bytes / kVectorBytes;
    (spacing == 2   ? PickSpaced<2>
     : spacing == 3 ? PickSpaced<3>
                    : PickSpaced<4>)(to, from, bytes, vectors, outer);
    done = vectors * kVectorBytes / bytes;
  }
  if (done == inner.count) return;
  inner.count -= done;
  CopyStrided(to + done * bytes, from + Step(done * inner.from), bytes, inner, outer);
}

}  // namespace scanpad
