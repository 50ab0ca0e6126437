#include "kernels/packing.h"

namespace scanpad {

void UnpackInPlace(uint8_t* data, size_t count, size_t bits) {
  const size_t index_shift = bits == 4 ? 1 : 2;
  const unsigned mask = (1U << bits) - 1;
  for (size_t i = count; i-- > 0;) data[i] = data[i >> index_shift] >> (i * bits % 8) & mask;
}

void Pack(const uint8_t* in, uint8_t* out, size_t count, size_t bits) {
  for (size_t i = 0; i < count; ++out) {
    unsigned byte = 0;
    for (size_t shift = 0; shift < 8 && i < count; shift += bits) byte |= in[i++] << shift;
    *out = static_cast<uint8_t>(byte);
  }
}

}  // namespace scanpad
