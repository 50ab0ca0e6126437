// The operators that each file of this folder defines.
#pragma once

#include <array>
#include <span>

#include "ops/op.h"

namespace scanpad {

std::span<const Op> ScanOps();
std::span<const Op> PadOps();
std::span<const Op> ViewOps();
std::span<const Op> StridedOps();
std::span<const Op> GatherOps();
std::span<const Op> GeneratorOps();
std::span<const Op> CastOps();
std::span<const Op> ElementwiseOps();
std::span<const Op> ReduceOps();
std::span<const Op> ControlOps();

constexpr TypeSet TypesAtOpset(uint8_t opset) {
  using namespace types;  // NOLINT(google-build-using-namespace)
  if (opset < 21) return opset < 13 ? kAll1 : opset < 19 ? kAll13 : kAll19;
  return opset < 23 ? kAll21 : opset == 23 ? kAll23 : opset == 24 ? kAll24 : kAll25;
}

// The versions of an operator that takes every type that ONNX had at the time, less those outside `allowed`.
// EveryTypeAt<1, 13>() is {{1, kAll1}, {13, kAll13}}.
template <uint8_t... kSince>
constexpr auto EveryTypeAt(TypeSet allowed = types::kAll25) {
  return std::array{Version{kSince, TypesAtOpset(kSince) & allowed}...};
}

inline constexpr TypeSet kInt64Only = SetOf(DType::kInt64);
inline constexpr uint8_t kOptionalSetting = InputSpec::kOptional | InputSpec::kSetting;

}  // namespace scanpad
