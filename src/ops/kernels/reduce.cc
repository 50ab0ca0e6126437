#include "ops/kernels/reduce.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>

#include "core/unreachable.h"
#include "kernels/loops.h"
#include "ops/kernels/elementwise.h"
#include "ops/kernels/extremes.h"

namespace scanpad {
namespace {

constexpr size_t kPartials = 8;
constexpr size_t kMaxUnsplitLength = 512;
// If `inner` is at least this, whole rows are combined by the vector kernel Combine.
constexpr size_t kMinWideRowLength = 16;

// Reduces `length` elements that are `step` apart. A long run is split in halves, which keeps the rounding
// error of a float sum logarithmic in its length.
template <class T, class Join>
T ReduceRun(const T* in, size_t length, size_t step, Join join) {
  if (length > kMaxUnsplitLength) {
    const size_t half = length / 2;
    return join(ReduceRun(in, half, step, join), ReduceRun(in + half * step, length - half, step, join));
  }
  T result = in[0];
  size_t done = 1;
  if (step == 1 && length > 2 * kPartials) {
    std::array<T, kPartials> partials{};
    std::copy_n(in + done, kPartials, partials.begin());
    for (done += kPartials; done + kPartials <= length; done += kPartials) {
      for (size_t i = 0; i < kPartials; ++i) partials[i] = join(partials[i], in[done + i]);
    }
    for (const T partial : partials) result = join(result, partial);
  }
  for (; done < length; ++done) result = join(result, in[done * step]);
  return result;
}

template <class T, class Join>
[[gnu::noinline]] void ReduceRuns(const void* in, void* out, size_t outer, size_t length, size_t inner,
                                  Join join) {
  for (size_t slab = 0; slab < outer; ++slab) {
    for (size_t column = 0; column < inner; ++column) {
      static_cast<T*>(out)[slab * inner + column] =
          ReduceRun(static_cast<const T*>(in) + slab * length * inner + column, length, inner, join);
    }
  }
}

Arithmetic OperationOf(Reduction reduction) {
  switch (reduction) {
    case Reduction::kSum: return Arithmetic::kAdd;
    case Reduction::kMax: return Arithmetic::kMax;
  }
  Unreachable();
}

}  // namespace

void Reduce(Reduction reduction, DType type, const void* in, void* out, size_t outer, size_t length,
            size_t inner) {
  if (inner < kMinWideRowLength) {
    return WithWideType(type, [&]<class T>(T) {
      switch (reduction) {
        case Reduction::kSum:
          return ReduceRuns<Wrapping<T>>(in, out, outer, length, inner, std::plus<Wrapping<T>>());
        case Reduction::kMax:
          return ReduceRuns<T>(in, out, outer, length, inner, [](T a, T b) { return Larger(a, b); });
      }
    });
  }
  const size_t row_bytes = inner * SizeOf(type);
  const auto* row = static_cast<const uint8_t*>(in);
  auto* result = static_cast<uint8_t*>(out);
  for (size_t slab = 0; slab < outer; ++slab, result += row_bytes) {
    std::memcpy(result, row, row_bytes);
    row += row_bytes;
    for (size_t i = 1; i < length; ++i, row += row_bytes)
      Combine(OperationOf(reduction), type, result, row, result, inner);
  }
}

}  // namespace scanpad
