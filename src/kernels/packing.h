// Elements of 4 or 2 bits, which ONNX packs from the low bits of each byte up.
#pragma once

#include <cstddef>
#include <cstdint>

namespace scanpad {

constexpr uint64_t PackedBytes(uint64_t count, size_t bits) { return (count * bits + 7) / 8; }

// Spreads the packed elements at the start of `data` to one in each of its `count` bytes.
void UnpackInPlace(uint8_t* data, size_t count, size_t bits);

// Packs `count` elements, and zeroes the unused bits of the last byte.
void Pack(const uint8_t* in, uint8_t* out, size_t count, size_t bits);

}  // namespace scanpad
