// If. This is its signature and its condition; the graph layer runs its branches.
#include "core/operands.h"
#include "ops/families.h"

namespace scanpad {
namespace {

Status CheckCondition(const Call& call, Tensor& /*result*/) { return CheckOneElement("cond", &call[0]); }

using namespace types;  // NOLINT(google-build-using-namespace): the tables below name little else

constexpr auto kVersions = std::to_array<Version>({{1, kAll1},
                                                   {11, kAll1},
                                                   {13, kAll1},
                                                   {16, kAll13},
                                                   {19, kAll19},
                                                   {21, kAll21},
                                                   {23, kAll23},
                                                   {24, kAll24},
                                                   {25, kAll25}});
constexpr auto kInputs = std::to_array<InputSpec>({{"cond", kBools}});
constexpr auto kAttributes =
    std::to_array<AttributeSpec>({{.name = "then_branch", .type = AttributeType::kGraph, .required = true},
                                  {.name = "else_branch", .type = AttributeType::kGraph, .required = true}});

constexpr auto kOps = std::to_array<Op>({{.name = "If",
                                          .versions = kVersions,
                                          .inputs = kInputs,
                                          .attributes = kAttributes,
                                          .infer = CheckCondition,
                                          .flags = Op::kBranches}});

}  // namespace

std::span<const Op> ControlOps() { return kOps; }

}  // namespace scanpad
