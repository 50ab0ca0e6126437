// Cast and CastLike, between bool, integer and float types.
#include "core/operands.h"
#include "ops/expr_builder.h"
#include "ops/families.h"

namespace scanpad {
namespace {

Status InferTo(const Call& call, DType to, Tensor& result) {
  const DType from = call[0].type;
  result.type = to;
  CopyShape(call[0], result);
  if (to == DType::kUnknown) return {};
  if (!Has(call.version.types, to)) {
    return InvalidArgument("the target is {}, but version {} casts to {}", to, call.version.since,
                           NamesOf(call.version.types));
  }
  const bool computable = Has(types::kComputable, from) && Has(types::kComputable, to);
  if (computable || from == to || from == DType::kUnknown) return {};
  return Unsupported("scanpad does not cast {} to {}; it casts between {}", from, to,
                     NamesOf(types::kComputable));
}

Status InferCast(const Call& call, Tensor& result) {
  const int64_t code = call.Int(0, 0);
  if (code <= 0) return InvalidArgument("to is {}, which is not the code of an element type", code);
  // A later ONNX may have defined it.
  if (code >= kTypeCount) return Unsupported("to is {}, an element type that scanpad does not know", code);
  return InferTo(call, TypeOfCode(code), result);
}

Status InferCastLike(const Call& call, Tensor& result) { return InferTo(call, call[1].type, result); }

ExprPtr BuildCast(ExprBuilder& builder) { return builder.Input(0, builder.result.type); }

bool KeepsType(const Call& call, const Tensor& result) {
  return result.type != DType::kUnknown && result.type == call[0].type;
}

using namespace types;  // NOLINT(google-build-using-namespace): the tables below name little else

constexpr TypeSet kReal = ~SetOf(kComplex64, kComplex128);
constexpr auto kCastVersions = std::to_array<Version>({{6, kComputable & ~kBf16},
                                                       {9, kAll1& kReal},
                                                       {13, kAll13& kReal},
                                                       {19, kAll19& kReal},
                                                       {21, kAll21& kReal},
                                                       {23, kAll23& kReal},
                                                       {24, kAll24& kReal},
                                                       {25, kAll25& kReal}});
constexpr auto kLikeVersions = EveryTypeAt<15, 19, 21, 23, 24, 25>(kReal);
constexpr auto kInputs =
    std::to_array<InputSpec>({{"input"}, {"target_type", kAll25, InputSpec::kLayoutOnly}});
// saturate and round_mode matter only for float8 targets.
constexpr auto kAttributes =
    std::to_array<AttributeSpec>({{.name = "to", .type = AttributeType::kInt, .required = true},
                                  {.name = "saturate", .type = AttributeType::kInt, .since = 19},
                                  {.name = "round_mode", .type = AttributeType::kString, .since = 24}});

constexpr Op MakeOp(const char* name, std::span<const Version> versions, std::span<const InputSpec> inputs,
                    std::span<const AttributeSpec> attributes, decltype(Op::infer) infer) {
  return {name, versions, inputs, attributes, infer, nullptr, nullptr, KeepsType, 0, 0, BuildCast};
}

constexpr std::array kOps = {
    MakeOp("Cast", kCastVersions, std::span(kInputs).first(1), kAttributes, InferCast),
    MakeOp("CastLike", kLikeVersions, kInputs, std::span(kAttributes).subspan(1), InferCastLike),
};

}  // namespace

std::span<const Op> CastOps() { return kOps; }

}  // namespace scanpad
