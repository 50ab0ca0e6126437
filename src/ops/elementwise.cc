// Arithmetic, comparison, logic, Clip and Where, with broadcasting.
#include "ops/kernels/elementwise.h"

#include <algorithm>
#include <limits>

#include "core/operands.h"
#include "core/unreachable.h"
#include "kernels/convert.h"
#include "ops/expr_builder.h"
#include "ops/families.h"
#include "ops/kernels/functions.h"

namespace scanpad {
namespace {

// `left` and `right` must have the same wide type.
ExprPtr Binary(ExprBuilder& builder, Arithmetic operation, ExprPtr left, ExprPtr right) {
  const auto kernel = [](const KernelArgs& args) {
    Combine(static_cast<Arithmetic>(args.variant), args.type, args.in[0], args.in[1], args.out, args.count);
  };
  const MapKernel map{kernel, static_cast<uint8_t>(operation), left->type};
  return builder.Map(map, std::move(left), std::move(right));
}

// Narrow types are computed in wider ones, so they need no kernels of their own.
ExprPtr Widened(ExprBuilder& builder, size_t input) {
  return builder.Input(input, WideTypeOf(builder.call[input].type));
}

ExprPtr Narrowed(ExprBuilder& builder, ExprPtr wide) {
  return builder.Cast(std::move(wide), builder.result.type);
}

Status InferBroadcast(const Call& call, Tensor& result) { return BroadcastAll(call.inputs, result); }

// Whether `input` is the same tensor as one shortly before it, in which case Min and Max can skip it.
bool IsRepeat(const Call& call, size_t input) {
  constexpr size_t kMaxCompared = 64;
  for (size_t i = input - std::min(input, kMaxCompared); i < input; ++i) {
    if (call.inputs[i] == call.inputs[input]) return true;
  }
  return false;
}

// Min and Max take any number of inputs, which are combined from left to right.
ExprPtr BuildArithmetic(ExprBuilder& builder) {
  const Call& call = builder.call;
  auto operation = static_cast<Arithmetic>(call.op.variant);
  if (operation == Arithmetic::kMod && call.Int(0, 0) == 1) operation = Arithmetic::kRemainder;
  ExprPtr joined = Widened(builder, 0);
  for (size_t i = 1; i < call.inputs.size(); ++i) {
    if (call.op.input(i).is(InputSpec::kVariadic) && IsRepeat(call, i)) continue;
    joined = Binary(builder, operation, std::move(joined), Widened(builder, i));
  }
  return Narrowed(builder, std::move(joined));
}

Status InferDivision(const Call& call, Tensor& result) {
  SCANPAD_TRY(InferBroadcast(call, result));
  if (static_cast<Arithmetic>(call.op.variant) == Arithmetic::kMod) {
    SCANPAD_TRY(call.CheckFlag(0));
    if (Has(types::kFloats, result.type) && call.Int(0, 0) == 0)
      return InvalidArgument("fmod must be 1 for {}", result.type);
  }
  const Tensor& divisor = call[1];
  // An empty result divides nothing.
  const bool divides = result.has_layout() && CountOf(result.dims) > 0;
  if (!Has(types::kInts, divisor.type) || !call.ChecksElements(divisor) || !divides) return {};
  const size_t zero = FindZero(SizeOf(divisor.type), divisor.data(), divisor.count());
  return zero == divisor.count() ? Status()
                                 : InvalidArgument("integer division by zero: element {} of B is 0", zero);
}

Status InferClip(const Call& call, Tensor& result) {
  SCANPAD_TRY(CheckOneElement("min", call.Find(1)));
  SCANPAD_TRY(CheckOneElement("max", call.Find(2)));
  CopyShape(call[0], result);
  return {};
}

// The lowest and the highest finite value of a float type, in static storage.
const double* FiniteLimits(DType type) {
  using enum DType;
  constexpr double kDouble = std::numeric_limits<double>::max();
  constexpr double kFloat = std::numeric_limits<float>::max();
  static constexpr std::array kLimits = {-kDouble, kDouble, -kFloat,     kFloat,
                                         -65504.0, 65504.0, -0x1.FEp127, 0x1.FEp127};
  static_assert(types::kFloats == SetOf(kFloat64, kFloat32, kFloat16, kBfloat16));
  switch (type) {
    case kFloat64: return kLimits.data();
    case kFloat32: return &kLimits[2];
    case kFloat16: return &kLimits[4];
    case kBfloat16: return &kLimits[6];
    default: Unreachable();
  }
}

// Min(Max(x, min), max), so that max wins where the two cross. A bound that is absent is the type's
// finite limit, which changes only an infinity.
ExprPtr BuildClip(ExprBuilder& builder) {
  const DType type = builder.result.type;
  ExprPtr clipped = Widened(builder, 0);
  for (const size_t side : {0, 1}) {
    const Tensor* bound = builder.call.Find(1 + side);
    Tensor limit;
    if (bound == nullptr) {
      if (!Has(types::kFloats, type)) continue;
      limit.type = DType::kFloat64;
      // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): an expression only reads
      limit.buffer =
          Buffer::Borrow(reinterpret_cast<uint8_t*>(const_cast<double*>(FiniteLimits(type) + side)));
      bound = &limit;
    }
    ExprPtr bounds = builder.Splat(*bound, WideTypeOf(type));
    clipped = Binary(builder, side == 0 ? Arithmetic::kMax : Arithmetic::kMin, std::move(clipped),
                     std::move(bounds));
  }
  return Narrowed(builder, std::move(clipped));
}

ExprPtr BuildFunction(ExprBuilder& builder) {
  const auto kernel = [](const KernelArgs& args) {
    Evaluate(static_cast<Function>(args.variant), args.type, args.in[0].data, args.out, args.count);
  };
  const MapKernel map{kernel, builder.call.op.variant, WideTypeOf(builder.result.type)};
  return Narrowed(builder, builder.Map(map, Widened(builder, 0)));
}

Status InferComparison(const Call& call, Tensor& result) {
  if (result.type == DType::kString)
    return Unsupported("scanpad compares only bool, integer and float types, not string");
  result.type = DType::kBool;
  return InferBroadcast(call, result);
}

// A flag in a comparison's variant that swaps the operands: Greater(a, b) is Less(b, a).
constexpr uint8_t kSwapped = 0x80;

ExprPtr BuildComparison(ExprBuilder& builder) {
  const auto kernel = [](const KernelArgs& args) {
    const size_t left = (args.variant & kSwapped) != 0 ? 1 : 0;
    Compare(static_cast<Comparison>(args.variant & ~kSwapped), args.type, args.in[left], args.in[1 - left],
            args.out, args.count);
  };
  return builder.Map({kernel, builder.call.op.variant, DType::kBool}, Widened(builder, 0),
                     Widened(builder, 1));
}

ExprPtr BuildLogic(ExprBuilder& builder) {
  const auto kernel = [](const KernelArgs& args) {
    ApplyLogic(static_cast<Logic>(args.variant), args.in[0], args.in[1], args.out, args.count);
  };
  return builder.Map({kernel, builder.call.op.variant, DType::kBool}, builder.Input(0, DType::kBool),
                     builder.call.inputs.size() > 1 ? builder.Input(1, DType::kBool) : nullptr);
}

ExprPtr BuildWhere(ExprBuilder& builder) {
  const auto kernel = [](const KernelArgs& args) {
    Select(SizeOf(args.type), args.in[0], args.in[1], args.in[2], args.out, args.count);
  };
  const DType type = builder.result.type;
  return builder.Map({kernel, 0, type}, builder.Input(0, DType::kBool), builder.Input(1, type),
                     builder.Input(2, type));
}

using namespace types;  // NOLINT(google-build-using-namespace): the tables below name little else

constexpr TypeSet kNumbers = kIeee | kInts;
constexpr auto kArithmeticVersions =
    std::to_array<Version>({{7, kIeee | kWideInts}, {13, kFloats | kWideInts}, {14, kFloats | kInts}});
constexpr auto kModVersions = std::to_array<Version>({{10, kNumbers}, {13, kNumbers | kBf16}});
constexpr auto kExtremeVersions =
    std::to_array<Version>({{8, kIeee}, {12, kNumbers}, {13, kNumbers | kBf16}});
constexpr auto kClipVersions =
    std::to_array<Version>({{6, kIeee}, {11, kIeee}, {12, kNumbers}, {13, kNumbers | kBf16}});
constexpr auto kNegVersions = std::to_array<Version>({{6, kIeee | kSignedInts}, {13, kFloats | kSignedInts}});
constexpr auto kFunctionVersions = std::to_array<Version>({{6, kIeee}, {13, kFloats}});
constexpr auto kAngleVersions = std::to_array<Version>({{7, kIeee}, {22, kFloats}});
constexpr auto kEqualVersions = std::to_array<Version>(
    {{7, kBools | kIndices}, {11, kBools | kNumbers}, {13, kComputable}, {19, kComputable | SetOf(kString)}});
constexpr auto kOrderVersions = std::to_array<Version>({{7, kIeee}, {9, kNumbers}, {13, kNumbers | kBf16}});
constexpr auto kOrEqualVersions = std::to_array<Version>({{12, kNumbers}, {16, kNumbers | kBf16}});
constexpr auto kNotVersions = std::to_array<Version>({{1, kBools}});
constexpr auto kLogicVersions = std::to_array<Version>({{7, kBools}});
constexpr auto kWhereVersions = EveryTypeAt<9, 16>();

constexpr auto kOne = std::to_array<InputSpec>({{"X"}});
constexpr auto kTwo = std::to_array<InputSpec>({{"A"}, {"B"}});
constexpr auto kDivided = std::to_array<InputSpec>({{"A"}, {"B", kT, InputSpec::kDivisor}});
constexpr auto kMany = std::to_array<InputSpec>({{"data", kT, InputSpec::kVariadic}});
constexpr auto kClipInputs = std::to_array<InputSpec>(
    {{"input"}, {"min", kT, kOptionalSetting, 11}, {"max", kT, kOptionalSetting, 11}});
constexpr auto kWhereInputs = std::to_array<InputSpec>({{"condition", kBools}, {"X"}, {"Y"}});

constexpr auto kModAttributes = std::to_array<AttributeSpec>({{"fmod", AttributeType::kInt}});
constexpr auto kClipAttributes =
    std::to_array<AttributeSpec>({{.name = "min", .type = AttributeType::kFloat, .until = 10, .input = 1},
                                  {.name = "max", .type = AttributeType::kFloat, .until = 10, .input = 2}});

template <class Variant>
constexpr Op MakeOp(const char* name, std::span<const Version> versions, std::span<const InputSpec> inputs,
                    decltype(Op::infer) infer, decltype(Op::build_expr) build_expr, Variant variant,
                    std::span<const AttributeSpec> attributes = {}) {
  return {name,      versions, inputs,  attributes,   infer,
          nullptr,   nullptr,  nullptr, Op::kInPlace, static_cast<uint8_t>(variant),
          build_expr};
}

constexpr uint8_t Swapped(Comparison comparison) { return static_cast<uint8_t>(comparison) | kSwapped; }

constexpr std::array kOps = {
    MakeOp("Add", kArithmeticVersions, kTwo, InferBroadcast, BuildArithmetic, Arithmetic::kAdd),
    MakeOp("Sub", kArithmeticVersions, kTwo, InferBroadcast, BuildArithmetic, Arithmetic::kSub),
    MakeOp("Mul", kArithmeticVersions, kTwo, InferBroadcast, BuildArithmetic, Arithmetic::kMul),
    MakeOp("Div", kArithmeticVersions, kDivided, InferDivision, BuildArithmetic, Arithmetic::kDiv),
    MakeOp("Mod", kModVersions, kDivided, InferDivision, BuildArithmetic, Arithmetic::kMod, kModAttributes),
    MakeOp("Min", kExtremeVersions, kMany, InferBroadcast, BuildArithmetic, Arithmetic::kMin),
    MakeOp("Max", kExtremeVersions, kMany, InferBroadcast, BuildArithmetic, Arithmetic::kMax),
    MakeOp("Clip", kClipVersions, kClipInputs, InferClip, BuildClip, 0, kClipAttributes),
    MakeOp("Neg", kNegVersions, kOne, InferBroadcast, BuildFunction, Function::kNeg),
    MakeOp("Floor", kFunctionVersions, kOne, InferBroadcast, BuildFunction, Function::kFloor),
    MakeOp("Ceil", kFunctionVersions, kOne, InferBroadcast, BuildFunction, Function::kCeil),
    MakeOp("Sin", kAngleVersions, kOne, InferBroadcast, BuildFunction, Function::kSin),
    MakeOp("Cos", kAngleVersions, kOne, InferBroadcast, BuildFunction, Function::kCos),
    MakeOp("Exp", kFunctionVersions, kOne, InferBroadcast, BuildFunction, Function::kExp),
    MakeOp("Log", kFunctionVersions, kOne, InferBroadcast, BuildFunction, Function::kLog),
    MakeOp("Equal", kEqualVersions, kTwo, InferComparison, BuildComparison, Comparison::kEqual),
    MakeOp("Less", kOrderVersions, kTwo, InferComparison, BuildComparison, Comparison::kLess),
    MakeOp("LessOrEqual", kOrEqualVersions, kTwo, InferComparison, BuildComparison, Comparison::kLessOrEqual),
    MakeOp("Greater", kOrderVersions, kTwo, InferComparison, BuildComparison, Swapped(Comparison::kLess)),
    MakeOp("GreaterOrEqual", kOrEqualVersions, kTwo, InferComparison, BuildComparison,
           Swapped(Comparison::kLessOrEqual)),
    MakeOp("Not", kNotVersions, kOne, InferBroadcast, BuildLogic, Logic::kNot),
    MakeOp("And", kLogicVersions, kTwo, InferBroadcast, BuildLogic, Logic::kAnd),
    MakeOp("Or", kLogicVersions, kTwo, InferBroadcast, BuildLogic, Logic::kOr),
    MakeOp("Where", kWhereVersions, kWhereInputs, InferBroadcast, BuildWhere, 0),
};

}  // namespace

std::span<const Op> ElementwiseOps() { return kOps; }

}  // namespace scanpad
