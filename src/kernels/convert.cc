#include "kernels/convert.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>

#include "kernels/loops.h"
#include "kernels/narrow.h"

namespace scanpad {
namespace {

constexpr size_t kChunk = 512;

template <class To, class From>
To ConvertOne(From value) {
  if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To>) {
    using Limits = std::numeric_limits<To>;
    if (std::isnan(value)) return 0;
    if (value <= static_cast<From>(Limits::min())) return Limits::min();
    if (value >= static_cast<From>(Limits::max())) return Limits::max();
  }
  return static_cast<To>(value);
}

void ConvertWide(DType from, DType to, const void* in, void* out, size_t count) {
  WithWideType(from, [&]<class From>(From) {
    const auto* const source = static_cast<const From*>(in);
    if (to == DType::kBool) {
      return MapElements(static_cast<uint8_t*>(out), count, [](From value) { return value != 0; }, source);
    }
    WithWideType(to, [&]<class To>(To) {
      if constexpr (sizeof(From) != sizeof(To) || std::is_integral_v<From> != std::is_integral_v<To>) {
        MapElements(static_cast<To*>(out), count, ConvertOne<To, From>, source);
      }
    });
  });
}

// Rounds towards zero and sets the last bit if that lost anything. Rounding the result to a
// narrower float then equals rounding the original once.
float RoundToOdd(double value) {
  const auto nearest = static_cast<float>(value);
  if (nearest == value || std::isnan(value)) return nearest;
  const uint32_t overshoot = std::fabs(nearest) > std::fabs(value) ? 1 : 0;
  return std::bit_cast<float>((std::bit_cast<uint32_t>(nearest) - overshoot) | 1);
}

// RoundToOdd for a 64-bit integer on its way to a double: low bits fold into one sticky bit.
template <class Integer>
double RoundToOdd(Integer value) {
  constexpr Integer kDropped = 0x7FF;
  if (std::fabs(static_cast<double>(value)) < 0x1p53) return static_cast<double>(value);
  return static_cast<double>((value & kDropped) == 0 ? value : (value & ~kDropped) | (kDropped + 1));
}

void ToFloatForHalf(DType from, const void* in, float* out, size_t count) {
  WithWideType(from, [&]<class From>(From) {
    for (size_t i = 0; i < count; ++i) {
      const From value = static_cast<const From*>(in)[i];
      if constexpr (std::is_integral_v<From> && sizeof(From) == 8) {
        out[i] = RoundToOdd(RoundToOdd(value));
      } else {
        out[i] = RoundToOdd(static_cast<double>(value));
      }
    }
  });
}

// Goes from `from` to its wide type, on to the wide type of `to`, and down to `to`, with no step
// that would change nothing.
void ConvertChunk(DType from, DType to, const void* in, void* out, size_t count) {
  std::array<int32_t, kChunk> widened;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::array<float, kChunk> to_narrow;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  const DType wide_from = WideTypeOf(from);
  const DType wide_to = to == DType::kBool ? to : WideTypeOf(to);
  if (wide_from != from) {
    Widen(from, in, widened.data(), count);
    in = widened.data();
  }
  if (wide_to == to) return ConvertWide(wide_from, to, in, out, count);
  if (!SameBits(wide_from, wide_to)) {
    if (wide_to == DType::kFloat32) {
      ToFloatForHalf(wide_from, in, to_narrow.data(), count);
    } else {
      ConvertWide(wide_from, wide_to, in, to_narrow.data(), count);
    }
    in = to_narrow.data();
  }
  Narrow(to, in, out, count);
}

}  // namespace

DType WideTypeOf(DType type) {
  if (Has(types::kHalves, type)) return DType::kFloat32;
  return Has(types::kNarrowInts | types::kBools, type) ? DType::kInt32 : type;
}

bool SameBits(DType from, DType to) {
  return from == to || (Has(types::kInts, from) && Has(types::kInts, to) && BitsOf(from) == BitsOf(to));
}

void Convert(DType from, DType to, const void* in, void* out, size_t count) {
  const size_t from_size = SizeOf(from);
  const size_t to_size = SizeOf(to);
  if (SameBits(from, to)) {
    std::memcpy(out, in, count * to_size);
  } else if (SameBits(WideTypeOf(from), to)) {
    Widen(from, in, out, count);
  } else {
    for (size_t done = 0; done < count; done += std::min(kChunk, count - done)) {
      ConvertChunk(from, to, static_cast<const uint8_t*>(in) + done * from_size,
                   static_cast<uint8_t*>(out) + done * to_size, std::min(kChunk, count - done));
    }
  }
}

}  // namespace scanpad
