#include "ops/kernels/cast.h"

#include <cstdint>
#include <type_traits>

#include "kernels/convert.h"
#include "kernels/simd.h"

namespace scanpad {
namespace {

// Each step of a kernel converts this many elements.
constexpr size_t kBlock = kVectorBytes;

// Stores unsigned lanes as To, doubling their width as often as it takes.
template <class To, class V>
HWY_INLINE void StoreWidened(V lanes, To* out) {
  using From = hn::TFromV<V>;
  if constexpr (sizeof(From) < sizeof(To)) {
    const Tag<From> d;
    const Tag<hwy::MakeWide<From>> wide;
    StoreWidened(hn::ZipLower(wide, lanes, hn::Zero(d)), out);
    StoreWidened(hn::ZipUpper(wide, lanes, hn::Zero(d)), out + kLanes<From> / 2);
  } else if constexpr (std::is_floating_point_v<To>) {
    hn::StoreU(hn::ConvertTo(Tag<To>(), hn::BitCast(Tag<int32_t>(), lanes)), Tag<To>(), out);
  } else {
    hn::StoreU(lanes, Tag<To>(), out);
  }
}

// Clamps each byte to `max_byte` first. That is 1 for bool, where any non-zero byte is true.
template <class To>
[[gnu::noinline]] void FromBytes(const void* in, void* result, size_t blocks, uint8_t max_byte) {
  const Tag<uint8_t> d;
  const auto limit = hn::Set(d, max_byte);
  const auto* from = static_cast<const uint8_t*>(in);
  for (auto* out = static_cast<To*>(result); blocks > 0; --blocks, from += kBlock, out += kBlock)
    StoreWidened(hn::Min(hn::LoadU(d, from), limit), out);
}

void Int32ToInt64(const int32_t* from, int64_t* out, size_t blocks) {
  const Tag<int64_t> d;
  for (; blocks > 0; --blocks, from += kBlock, out += kBlock) {
    HWY_UNROLL(8)
    for (size_t i = 0; i < kBlock; i += 2)
      hn::StoreU(hn::PromoteTo(d, hn::LoadU(hn::Rebind<int32_t, Tag<int64_t>>(), from + i)), d, out + i);
  }
}

// Keeps the low half of each 64-bit integer.
void Int64ToInt32(const uint32_t* from, uint32_t* out, size_t blocks) {
  const Tag<uint32_t> d;
  for (; blocks > 0; --blocks, from += 2 * kBlock, out += kBlock) {
    HWY_UNROLL(4)
    for (size_t i = 0; i < kBlock; i += 4) {
      const auto first = hn::LoadU(d, from + 2 * i);
      const auto second = hn::LoadU(d, from + 2 * i + 4);
      hn::StoreU(hn::ConcatEven(d, second, first), d, out + i);
    }
  }
}

// Returns false, and writes nothing, if there is no kernel for this pair of types.
bool CastBlocks(DType from, DType to, const void* in, void* out, size_t blocks) {
  const size_t int_bits = Has(types::kWideInts, to) ? BitsOf(to) : 0;
  const bool is_byte = from == DType::kBool || from == DType::kUint8;
  const uint8_t max_byte = from == DType::kBool ? 1 : UINT8_MAX;
  if (is_byte && to == DType::kFloat32) {
    FromBytes<float>(in, out, blocks, max_byte);
  } else if (is_byte && int_bits > 0) {
    (int_bits == 32 ? FromBytes<uint32_t> : FromBytes<uint64_t>)(in, out, blocks, max_byte);
  } else if (from == DType::kInt32 && int_bits == 64) {
    Int32ToInt64(static_cast<const int32_t*>(in), static_cast<int64_t*>(out), blocks);
  } else if (from == DType::kInt64 && int_bits == 32) {
    Int64ToInt32(static_cast<const uint32_t*>(in), static_cast<uint32_t*>(out), blocks);
  } else {
    return false;
  }
  return true;
}

}  // namespace

void CastElements(DType from, DType to, const void* in, void* out, size_t count) {
  const size_t done =
      count >= kBlock && CastBlocks(from, to, in, out, count / kBlock) ? count - count % kBlock : 0;
  if (done == count) return;
  Convert(from, to, static_cast<const uint8_t*>(in) + done * SizeOf(from),
          static_cast<uint8_t*>(out) + done * SizeOf(to), count - done);
}

}  // namespace scanpad
