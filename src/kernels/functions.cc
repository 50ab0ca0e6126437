#include "kernels/functions.h"

#include <array>
#include <cmath>
#include <limits>

#include "kernels/loops.h"
#include "kernels/simd.h"
// After simd.h, which chooses the target.
#include <hwy/contrib/math/math-inl.h>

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

using Floats = hn::Vec<Tag<float>>;

// `approximate` is good to a few units in the last place on [low, high]. The C library does the
// lanes outside that, NaN included.
template <class Approximate>
void EvaluateFloats(Function function, float low, float high, const float* in, float* out, size_t count,
                    const Approximate& approximate) {
  const Tag<float> d;
  for (size_t i = 0; i < count; i += kLanes<float>) {
    const size_t lanes = HWY_MIN(kLanes<float>, count - i);
    const Floats x = hn::LoadN(d, in + i, lanes);
    const auto inside = hn::And(hn::Ge(x, hn::Set(d, low)), hn::Le(x, hn::Set(d, high)));
    hn::StoreN(approximate(hn::IfThenElse(inside, x, hn::Set(d, 1.0F))), d, out + i, lanes);
    if (HWY_LIKELY(hn::AllTrue(d, inside))) continue;
    std::array<float, kLanes<float>> arguments{};
    hn::StoreU(x, d, arguments.data());
    for (size_t lane = 0; lane < lanes; ++lane) {
      const float argument = arguments[lane];
      const bool done = argument >= low && argument <= high;
      if (!done) out[i + lane] = static_cast<float>(EvaluateOne(function, argument));
    }
  }
}

void EvaluateFloat32(Function function, const float* in, float* out, size_t count) {
  constexpr Tag<float> d;
  constexpr float kWidestAngle = 8192;
  using Limits = std::numeric_limits<float>;
  switch (function) {
    case Function::kNeg: return MapElements(out, count, [](float x) { return -x; }, in);
    case Function::kFloor: return MapElements(out, count, [](float x) { return std::floor(x); }, in);
    case Function::kCeil: return MapElements(out, count, [](float x) { return std::ceil(x); }, in);
    case Function::kSin:
      return EvaluateFloats(function, -kWidestAngle, kWidestAngle, in, out, count, [=](Floats x) {
        // Highway's sine loses the sign of -0.
        return hn::IfThenElse(hn::Eq(x, hn::Zero(d)), x, hn::Sin(d, x));
      });
    case Function::kCos:
      return EvaluateFloats(function, -kWidestAngle, kWidestAngle, in, out, count,
                            [=](Floats x) { return hn::Cos(d, x); });
    case Function::kExp:
      return EvaluateFloats(function, -87, 88, in, out, count, [=](Floats x) { return hn::Exp(d, x); });
    case Function::kLog:
      return EvaluateFloats(function, Limits::min(), Limits::max(), in, out, count,
                            [=](Floats x) { return hn::Log(d, x); });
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
