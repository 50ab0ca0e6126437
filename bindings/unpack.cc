// A module of its own, which unpacks the others: raw LZMA with lc = 0, lp = 0 and pb = 0, written six bits
// to a character. js/wasm/embedded.ts says why, and scripts/wasm/embed.mjs packs them.
//
// Its input is the build's own, so it validates nothing. Each instance unpacks one stream.
#include <algorithm>
#include <array>
#include <cstdint>

namespace {

// The chance, in 2048ths, that the next bit is 0. It is kept as its difference from even, so it starts as 0.
using Chance = int16_t;
constexpr int kEven = 1024;

// A binary tree, whose root is element 1.
template <unsigned kBits>
using Tree = std::array<Chance, 1U << kBits>;

struct Lengths {
  Chance is_longer;
  Chance is_longest;
  Tree<3> low;
  Tree<3> middle;
  Tree<8> high;
};

// A state stands for the kinds of the last few symbols. Below this one, the last was a literal.
constexpr unsigned kFirstAfterMatch = 7;
constexpr unsigned kStates = 12;

struct Model {
  std::array<Chance, kStates> is_match, is_repeat, is_older, is_third_or_fourth, is_fourth, is_long;
  // One tree for a literal, and two for one that so far agrees with the byte at the last distance.
  std::array<Chance, 3 * 256> literal;
  Lengths match_lengths;
  Lengths repeat_lengths;
  std::array<Tree<6>, 4> distance_slots;
  Tree<7> near_distances;
  Tree<4> distance_ends;
};

class RangeDecoder {
 public:
  void Start(const uint8_t* bytes) {
    in_ = bytes + 5;
    code_ = bytes[1] << 24 | bytes[2] << 16 | bytes[3] << 8 | bytes[4];
    range_ = UINT32_MAX;
  }

  // With no branch on the bit, which could not be predicted.
  [[clang::always_inline]] unsigned Bit(Chance& chance) {
    const int zero = chance + kEven;
    const uint32_t bound = (range_ >> 11) * zero;
    const unsigned bit = code_ >= bound ? 1 : 0;
    const uint32_t mask = 0 - bit;
    code_ -= bound & mask;
    range_ = bound + ((range_ - 2 * bound) & mask);
    chance = static_cast<Chance>(chance - ((zero - static_cast<int>((2 * kEven - 31) & ~mask)) >> 5));
    Refill();
    return bit;
  }

  [[clang::always_inline]] unsigned EvenBit() {
    range_ >>= 1;
    const unsigned bit = code_ >= range_ ? 1 : 0;
    code_ -= range_ & (0 - bit);
    Refill();
    return bit;
  }

  [[clang::always_inline]] unsigned HighFirst(Chance* tree, unsigned size) {
    unsigned node = 1;
    while (node < size) node = 2 * node + Bit(tree[node]);
    return node - size;
  }

  [[clang::always_inline]] unsigned LowFirst(Chance* tree, unsigned bits) {
    return __builtin_bitreverse32(HighFirst(tree, 1U << bits)) >> (32 - bits);
  }

 private:
  [[clang::always_inline]] void Refill() {
    if (range_ >= 1U << 24) return;
    range_ <<= 8;
    code_ = code_ << 8 | *in_++;
  }

  const uint8_t* in_;
  uint32_t code_;
  uint32_t range_;
};

struct Stream {
  RangeDecoder bits;
  uint8_t* out;
  unsigned state;
  // The last four, newest first, each less 1.
  std::array<uint32_t, 4> distances;
};

Model model;
Stream stream;

// `expected` is the byte at the last distance with a 1 above it, or 0 if the last symbol was a literal.
[[clang::always_inline]] uint8_t Literal(RangeDecoder& bits, unsigned expected) {
  unsigned node = 1;
  for (unsigned agrees = expected & 256; node < 256;) {
    expected <<= 1;
    const unsigned bit = bits.Bit(model.literal[agrees + (expected & agrees) + node]);
    node = 2 * node + bit;
    agrees &= expected ^ (bit - 1);
  }
  return node;
}

// Less the 2 that every match has.
[[clang::always_inline]] unsigned Length(RangeDecoder& bits, Lengths& lengths) {
  const unsigned tier = bits.Bit(lengths.is_longer) == 0 ? 0 : 1 + bits.Bit(lengths.is_longest);
  Chance* const tree = tier == 0   ? lengths.low.data()
                       : tier == 1 ? lengths.middle.data()
                                   : lengths.high.data();
  return 8 * tier + bits.HighFirst(tree, tier == 2 ? 256 : 8);
}

// A slot gives the top two bits of a distance, and how many follow.
[[clang::always_inline]] uint32_t Distance(RangeDecoder& bits, unsigned length) {
  const unsigned slot = bits.HighFirst(model.distance_slots[std::min(length, 3U)].data(), 64);
  if (slot < 4) return slot;
  unsigned rest = slot / 2 - 1;
  uint32_t distance = (2 + slot % 2) << rest;
  Chance* tree = model.distance_ends.data();
  if (slot < 14) {
    tree = model.near_distances.data() + (distance - slot);
  } else {
    while (rest > 4) distance += bits.EvenBit() << --rest;
  }
  return distance + bits.LowFirst(tree, rest);
}

// Moves the distance that is to be used again to the front. Gives whether only one byte is copied.
[[clang::always_inline]] bool ChooseRepeat(RangeDecoder& bits, unsigned state) {
  if (bits.Bit(model.is_older[state]) == 0) return bits.Bit(model.is_long[state]) == 0;
  unsigned index = bits.Bit(model.is_third_or_fourth[state]) == 0 ? 1 : 2 + bits.Bit(model.is_fourth[state]);
  for (; index > 0; --index) std::swap(stream.distances[index], stream.distances[index - 1]);
  return false;
}

}  // namespace

// Turns the characters into bytes, in place. The digits are "0" to "p", without the backslash.
extern "C" [[clang::export_name("start")]] void Start(uint8_t* text, uint8_t* out) {
  uint8_t* bytes = text;
  for (const uint8_t* group = text; group < out; group += 4, bytes += 3) {
    uint32_t value = 0;
#pragma unroll
    for (int i = 0; i < 4; ++i) value = value << 6 | (group[i] - '0' - (group[i] > '\\' ? 1 : 0));
    bytes[0] = value >> 16;
    bytes[1] = value >> 8;
    bytes[2] = value;
  }
  stream.bits.Start(text);
  stream.out = out;
}

// Goes on until the output reaches `end`, or a match takes it past.
extern "C" [[clang::export_name("unpack")]] void Unpack(const uint8_t* end) {
  RangeDecoder bits = stream.bits;
  uint8_t* out = stream.out;
  unsigned state = stream.state;
  auto& distances = stream.distances;
  while (out < end) {
    const bool after_match = state >= kFirstAfterMatch;
    if (bits.Bit(model.is_match[state]) == 0) {
      *out = Literal(bits, after_match ? 256 + *(out - distances[0] - 1) : 0);
      ++out;
      state -= state < 10 ? std::min(state, 3U) : 6;
      continue;
    }
    const bool repeats = bits.Bit(model.is_repeat[state]) != 0;
    unsigned count = 1;
    if (repeats && ChooseRepeat(bits, state)) {
      state = after_match ? 11 : 9;
    } else {
      const unsigned length = Length(bits, repeats ? model.repeat_lengths : model.match_lengths);
      if (!repeats) distances = {Distance(bits, length), distances[0], distances[1], distances[2]};
      state = (after_match ? 10 : 7) + (repeats ? 1 : 0);
      count = length + 2;
    }
    for (const uint8_t* from = out - distances[0] - 1; count > 0; --count) *out++ = *from++;
  }
  stream.bits = bits;
  stream.out = out;
  stream.state = state;
}
