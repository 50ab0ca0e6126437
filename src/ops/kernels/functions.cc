#include "ops/kernels/functions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <type_traits>

#include "core/unreachable.h"
#include "kernels/loops.h"
#include "ops/kernels/series.h"

namespace scanpad {
namespace {

double EvaluateOne(Function function, double x) {
  switch (function) {
    case Function::kNeg: return -x;
    case Function::kFloor: return std::floor(x);
    case Function::kCeil: return std::ceil(x);
    case Function::kSin: return std::sin(x);
    case Function::kCos: return std::cos(x);
    case Function::kExp: return std::exp(x);
    case Function::kLog: return std::log(x);
  }
  Unreachable();
}

// Recomputes with the C library the lanes of `x` for which the series' Covers is false, NaN included.
[[gnu::noinline]] void RedoUncovered(Function function, series::Floats x, series::Floats covered,
                                     float* out) {
  std::array<float, kLanes<float>> arguments{};
  std::array<int32_t, kLanes<float>> is_covered{};
  hn::StoreU(x, series::df, arguments.data());
  hn::StoreU(hn::BitCast(series::di, covered), series::di, is_covered.data());
  for (size_t lane = 0; lane < kLanes<float>; ++lane) {
    if (is_covered[lane] == 0) out[lane] = static_cast<float>(EvaluateOne(function, arguments[lane]));
  }
}

// `count` must be a multiple of the vector length.
template <class Series, class... Settings>
[[gnu::noinline]] void SumSeries(Function function, const float* in, float* out, size_t count,
                                 Settings... settings) {
  const Series sum{settings...};
  for (size_t i = 0; i < count; i += kLanes<float>) {
    const series::Floats x = hn::LoadU(series::df, in + i);
    const auto covered = sum.Covers(x);
    hn::StoreU(sum(x), series::df, out + i);
    if (HWY_UNLIKELY(!hn::AllTrue(series::df, covered)))
      RedoUncovered(function, x, hn::VecFromMask(series::df, covered), out + i);
  }
}

// The last few elements are padded to a vector, so that they get the same bits as they would anywhere else.
template <class Series, class... Settings>
void EvaluateBySeries(Function function, const float* in, float* out, size_t count, Settings... settings) {
  const size_t rest = count % kLanes<float>;
  const size_t whole = count - rest;
  SumSeries<Series>(function, in, out, whole, settings...);
  if (rest == 0) return;
  std::array<float, kLanes<float>> last = {1, 1, 1, 1};
  std::copy_n(in + whole, rest, last.begin());
  SumSeries<Series>(function, last.data(), last.data(), last.size(), settings...);
  std::copy_n(last.begin(), rest, out + whole);
}

void EvaluateFloat32(Function function, const float* in, float* out, size_t count) {
  switch (function) {
    case Function::kNeg: return MapElements(out, count, [](float x) { return -x; }, in);
    case Function::kFloor: return MapElements(out, count, [](float x) { return std::floor(x); }, in);
    case Function::kCeil: return MapElements(out, count, [](float x) { return std::ceil(x); }, in);
    case Function::kSin: return EvaluateBySeries<series::Sine>(function, in, out, count, /*is_cosine=*/false);
    case Function::kCos: return EvaluateBySeries<series::Sine>(function, in, out, count, /*is_cosine=*/true);
    case Function::kExp: return EvaluateBySeries<series::Exp>(function, in, out, count);
    case Function::kLog: return EvaluateBySeries<series::Log>(function, in, out, count);
  }
}

template <class T>
void EvaluateInteger(Function function, const T* in, T* out, size_t count) {
  switch (function) {
    case Function::kNeg:
      return MapElements(out, count, [](T x) { return static_cast<T>(0 - static_cast<Wrapping<T>>(x)); }, in);
    // ONNX defines these for floats only.
    case Function::kFloor:
    case Function::kCeil:
    case Function::kSin:
    case Function::kCos:
    case Function::kExp:
    case Function::kLog: Unreachable();
  }
}

}  // namespace

void Evaluate(Function function, DType type, const void* in, void* out, size_t count) {
  WithWideType(type, [&]<class T>(T) {
    const auto* const from = static_cast<const T*>(in);
    auto* const to = static_cast<T*>(out);
    if constexpr (std::is_integral_v<T>) {
      EvaluateInteger(function, from, to, count);
    } else if constexpr (std::is_same_v<T, float>) {
      EvaluateFloat32(function, from, to, count);
    } else {
      for (size_t i = 0; i < count; ++i) to[i] = EvaluateOne(function, from[i]);
    }
  });
}

}  // namespace scanpad
