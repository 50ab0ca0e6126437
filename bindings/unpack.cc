// A module of its own, which unpacks the main one: raw DEFLATE (RFC 1951), written six bits to a
// character. js/wasm/unpack.ts says why.
//
// Its input is the build's own, so it validates nothing and reads only blocks with dynamic codes.
#include <array>
#include <cstdint>

namespace {

constexpr unsigned kFirstCharacter = 63;
constexpr unsigned kLongestCode = 15;
constexpr unsigned kEndOfBlock = 256;

// A canonical Huffman code, as a table from the next bits of input to `symbol << 4 | length`.
struct Code {
  void Build(const uint8_t* lengths, unsigned count) {
    unsigned code = 0;
    for (unsigned length = 1; length <= kLongestCode; ++length, code <<= 1) {
      for (unsigned symbol = 0; symbol < count; ++symbol) {
        if (lengths[symbol] != length) continue;
        unsigned index = __builtin_bitreverse32(code++) >> (32 - length);
        for (; index < table.size(); index += 1U << length) table[index] = symbol << 4 | length;
      }
    }
  }

  std::array<uint16_t, 1U << kLongestCode> table;
};

class Bits {
 public:
  explicit Bits(const uint8_t* text) : text_(text) { Take(0); }

  // Leaves enough held for any code.
  unsigned Take(unsigned count) {
    const unsigned value = held_ & ((1U << count) - 1);
    held_ >>= count;
    for (held_count_ -= count; held_count_ < kLongestCode; held_count_ += 6) {
      held_ |= ((*text_++ - kFirstCharacter) & 63) << held_count_;
    }
    return value;
  }

  unsigned Decode(const Code& code) {
    const unsigned entry = code.table[held_ % code.table.size()];
    Take(entry & 15);
    return entry >> 4;
  }

  // Lengths and distances are coded alike: 2^step codes for each count of extra bits.
  unsigned WithExtra(unsigned code, unsigned step) {
    if (code >> step <= 1) return code;
    const unsigned extra = (code >> step) - 1;
    return ((code - (extra << step)) << extra) + Take(extra);
  }

 private:
  const uint8_t* text_;
  unsigned held_ = 0;
  unsigned held_count_ = 0;
};

void ReadCodes(Bits& bits, Code& literals, Code& distances) {
  constexpr std::array<uint8_t, 19> kOrder = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                              11, 4,  12, 3, 13, 2, 14, 1, 15};
  const unsigned literal_count = bits.Take(5) + 257;
  const unsigned total = literal_count + bits.Take(5) + 1;
  std::array<uint8_t, 320> lengths{};
  for (unsigned i = 0, count = bits.Take(4) + 4; i < count; ++i) lengths[kOrder[i]] = bits.Take(3);
  literals.Build(lengths.data(), kOrder.size());
  for (unsigned done = 0; done < total;) {
    const unsigned symbol = bits.Decode(literals);
    const unsigned length = symbol < 16 ? symbol : symbol == 16 ? lengths[done - 1] : 0;
    unsigned count = symbol < 16 ? 1 : symbol == 18 ? bits.Take(7) + 11 : bits.Take(symbol - 14) + 3;
    for (; count > 0; --count) lengths[done++] = length;
  }
  literals.Build(lengths.data(), literal_count);
  distances.Build(lengths.data() + literal_count, total - literal_count);
}

}  // namespace

extern "C" [[clang::export_name("unpack")]] void Unpack(const uint8_t* text, uint8_t* out,
                                                        const uint8_t* end) {
  static Code literals;
  static Code distances;
  Bits bits(text);
  while (out < end) {
    bits.Take(3);
    ReadCodes(bits, literals, distances);
    for (unsigned symbol = bits.Decode(literals); symbol != kEndOfBlock; symbol = bits.Decode(literals)) {
      if (symbol < kEndOfBlock) {
        *out++ = symbol;
        continue;
      }
      unsigned count = symbol == 285 ? 258 : bits.WithExtra(symbol - 257, 2) + 3;
      const uint8_t* from = out - bits.WithExtra(bits.Decode(distances), 1) - 1;
      for (; count > 0; --count) *out++ = *from++;
    }
  }
}
