#include "kernels/functions.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "kernels/loops.h"
#include "kernels/series.h"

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
  return x;
}

// The C library does the lanes that a series does not cover, NaN included.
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

// `count` fills whole vectors.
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

void EvaluateBySeries(Function function, const float* in, float* out, size_t count) {
  const size_t rest = count % kLanes<float>;
  const size_t whole = count - rest;
  if (function == Function::kExp) {
    SumSeries<series::Exp>(function, in, out, whole);
  } else if (function == Function::kLog) {
    SumSeries<series::Log>(function, in, out, whole);
  } else {
    SumSeries<series::Sine>(function, in, out, whole, function == Function::kCos);
  }
  if (rest == 0) return;
  std::array<float, kLanes<float>> last = {1, 1, 1, 1};
  std::copy_n(in + whole, rest, last.begin());
  EvaluateBySeries(function, last.data(), last.data(), last.size());
  std::copy_n(last.begin(), rest, out + whole);
}

void EvaluateFloat32(Function function, const float* in, float* out, size_t count) {
  switch (function) {
    case Function::kNeg: return MapElements(out, count, [](float x) { return -x; }, in);
    case Function::kFloor: return MapElements(out, count, [](float x) { return std::floor(x); }, in);
    case Function::kCeil: return MapElements(out, count, [](float x) { return std::ceil(x); }, in);
    default: return EvaluateBySeries(function, in, out, count);
  }
}

template <class Unsigned>
void Negate(const void* in, void* out, size_t count) {
  MapElements(
      static_cast<Unsigned*>(out), count, [](Unsigned x) { return 0 - x; }, static_cast<const Unsigned*>(in));
}

}  // namespace

void Evaluate(Function function, DType type, const void* in, void* out, size_t count) {
  switch (type) {
    case DType::kFloat32:
      return EvaluateFloat32(function, static_cast<const float*>(in), static_cast<float*>(out), count);
    case DType::kInt32: return Negate<uint32_t>(in, out, count);
    case DType::kInt64: return Negate<uint64_t>(in, out, count);
    default:
      for (size_t i = 0; i < count; ++i) {
        static_cast<double*>(out)[i] = EvaluateOne(function, static_cast<const double*>(in)[i]);
      }
  }
}

}  // namespace scanpad
