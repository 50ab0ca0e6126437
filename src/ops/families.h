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

// Version histories that several operators share.
inline constexpr auto kEveryTypeFrom1 = std::to_array<Version>({{1, types::kAll1},
                                                                {13, types::kAll13},
                                                                {19, types::kAll19},
                                                                {21, types::kAll21},
                                                                {23, types::kAll23},
                                                                {24, types::kAll24},
                                                                {25, types::kAll25}});
inline constexpr auto kEveryTypeWith11 = std::to_array<Version>({{1, types::kAll1},
                                                                 {11, types::kAll1},
                                                                 {13, types::kAll13},
                                                                 {21, types::kAll21},
                                                                 {23, types::kAll23},
                                                                 {24, types::kAll24},
                                                                 {25, types::kAll25}});

inline constexpr TypeSet kInt64Only = SetOf(DType::kInt64);
inline constexpr uint8_t kOptionalSetting = InputSpec::kOptional | InputSpec::kSetting;

}  // namespace scanpad
