#include "kernels/copy.h"

#include <cstring>
#include <type_traits>
#include <utility>

#include "kernels/simd.h"

namespace scanpad {
namespace {

// From this many bytes, the engine's memmove (`memory.copy`) is worth the call out of wasm.
constexpr size_t kMinLongRunBytes = 1024;

template <size_t kBytes>
struct ExactRun {
  void operator()(uint8_t* to, const uint8_t* from) const { hwy::CopyBytes<kBytes>(from, to); }
};

// Copies a run of kBytes to twice kBytes, as two moves that may overlap.
template <size_t kBytes>
struct ShortRun {
  size_t bytes;
  void operator()(uint8_t* to, const uint8_t* from) const {
    hwy::CopyBytes<kBytes>(from, to);
    hwy::CopyBytes<kBytes>(from + bytes - kBytes, to + bytes - kBytes);
  }
};

template <size_t kCount>
HWY_INLINE void CopyVectors(uint8_t* to, const uint8_t* from) {
  const Tag<uint8_t> d;
  HWY_UNROLL(4)
  for (size_t i = 0; i < kCount; ++i)
    hn::StoreU(hn::LoadU(d, from + i * kVectorBytes), d, to + i * kVectorBytes);
}

// Copies a run of at least one vector.
struct VectorRun {
  size_t bytes;
  void operator()(uint8_t* to, const uint8_t* from) const {
    size_t at = 0;
    for (; at + 4 * kVectorBytes < bytes; at += 4 * kVectorBytes) CopyVectors<4>(to + at, from + at);
    if (at + 2 * kVectorBytes < bytes) {
      CopyVectors<2>(to + at, from + at);
      at += 2 * kVectorBytes;
    }
    if (at + kVectorBytes < bytes) CopyVectors<1>(to + at, from + at);
    CopyVectors<1>(to + bytes - kVectorBytes, from + bytes - kVectorBytes);
  }
};

struct LongRun {
  size_t bytes;
  void operator()(uint8_t* to, const uint8_t* from) const { std::memcpy(to, from, bytes); }
};

// Calls `use` with the quickest way to copy `bytes`, so that the choice stays outside its loops.
template <class Use>
HWY_INLINE void WithRunCopier(size_t bytes, const Use& use) {
  if (bytes == 4) return use(ExactRun<4>{});
  if (bytes == 1) return use(ExactRun<1>{});
  if (bytes == 8) return use(ExactRun<8>{});
  if (bytes < 4) return use(ShortRun<2>{bytes});
  if (bytes < 8) return use(ShortRun<4>{bytes});
  if (bytes <= kVectorBytes) return use(ShortRun<8>{bytes});
  if (bytes <= 2 * kVectorBytes) return use(ShortRun<kVectorBytes>{bytes});
  if (bytes < kMinLongRunBytes) return use(VectorRun{bytes});
  use(LongRun{bytes});
}

// Writes rows of at least one vector: from[0] repeated, or from[0], from[-1] and so on.
template <class T>
void SplatOrMirror(uint8_t* to, const uint8_t* from, Loop inner, Loop outer) {
  const Tag<T> d;
  const Tag<uint8_t> d8;
  const size_t last = inner.count * sizeof(T) - kVectorBytes;
  for (size_t row = 0; row < outer.count; ++row, to += outer.to, from += outer.from) {
    if (inner.from == 0) {
      T element;
      hwy::CopyBytes<sizeof(T)>(from, &element);
      const auto repeated = hn::BitCast(d8, hn::Set(d, element));
      for (size_t at = 0; at < last; at += kVectorBytes) hn::StoreU(repeated, d8, to + at);
      hn::StoreU(repeated, d8, to + last);
    } else {
      const auto mirror = [&](size_t at) {
        const auto source = hn::BitCast(d, hn::LoadU(d8, from + sizeof(T) - kVectorBytes - at));
        hn::StoreU(hn::BitCast(d8, hn::Reverse(d, source)), d8, to + at);
      };
      for (size_t at = 0; at < last; at += kVectorBytes) mirror(at);
      mirror(last);
    }
  }
}

bool TrySplatOrMirror(uint8_t* to, const uint8_t* from, size_t bytes, Loop inner, Loop outer) {
  const bool fits = inner.to == Step(bytes) && (inner.from == 0 || inner.from == -inner.to);
  if (!fits || inner.count * bytes < kVectorBytes) return false;
  switch (bytes) {
    case 1: SplatOrMirror<uint8_t>(to, from, inner, outer); return true;
    case 2: SplatOrMirror<uint16_t>(to, from, inner, outer); return true;
    case 4: SplatOrMirror<uint32_t>(to, from, inner, outer); return true;
    case 8: SplatOrMirror<uint64_t>(to, from, inner, outer); return true;
    default: return false;
  }
}

}  // namespace

void CopyStrided(uint8_t* to, const uint8_t* from, size_t bytes, Loop inner, Loop outer) {
  if (bytes == 0 || inner.count == 0 || outer.count == 0) return;
  if (inner.count == 1) std::swap(inner, outer);
  if (TrySplatOrMirror(to, from, bytes, inner, outer)) return;
  // Entering a loop costs more than a few short runs, so a very short `inner` loop goes outside.
  if (inner.count < 4 && bytes <= kVectorBytes && outer.count > inner.count) std::swap(inner, outer);
  WithRunCopier(bytes, [&](auto copy) {
    for (size_t row = 0; row < outer.count; ++row, to += outer.to, from += outer.from) {
      uint8_t* next_to = to;
      const uint8_t* next_from = from;
      const auto next = [&] {
        copy(next_to, next_from);
        next_to += inner.to;
        next_from += inner.from;
      };
      size_t left = inner.count;
      if constexpr (!std::is_same_v<decltype(copy), VectorRun> && !std::is_same_v<decltype(copy), LongRun>) {
        for (; left >= 4; left -= 4) {
          HWY_UNROLL(4)
          for (size_t i = 0; i < 4; ++i) next();
        }
      }
      for (; left > 0; --left) next();
    }
  });
}

void GatherRuns(uint8_t* to, const uint8_t* from, size_t bytes, const uint32_t* indices, size_t count,
                Loop outer) {
  if (bytes == 0) return;
  WithRunCopier(bytes, [&](auto copy) {
    for (size_t row = 0; row < outer.count; ++row, to += outer.to, from += outer.from) {
      for (size_t i = 0; i < count; ++i) copy(to + i * bytes, from + indices[i] * bytes);
    }
  });
}

}  // namespace scanpad
