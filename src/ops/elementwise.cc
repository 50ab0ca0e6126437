// Arithmetic, comparison, logic, Clip and Where, with broadcasting.
#include "kernels/elementwise.h"

#include <algorithm>
#include <limits>

#include "core/operands.h"
#include "core/unreachable.h"
#include "kernels/convert.h"
#include "kernels/functions.h"
#include "ops/composer.h"
#include "ops/families.h"

namespace scanpad {
namespace {

// Of operands of one wide type.
ExprPtr Pair(Composer& composer, Arithmetic operation, ExprPtr left, ExprPtr right) {
  const auto kernel = [](const Tiles& tiles) {
    Combine(static_cast<Arithmetic>(tiles.variant), tiles.type, tiles.in[0], tiles.in[1], tiles.out,
            tiles.count);
  };
  const Mapping mapping{kernel, static_cast<uint8_t>(operation), left->type};
  return composer.Map(mapping, std::move(left), std::move(right));
}

// Narrow types are computed in wider ones, so they need no kernels of their own.
ExprPtr Widened(Composer& composer, size_t input) {
  return composer.Input(input, WideTypeOf(composer.call[input].type));
}

ExprPtr Narrowed(Composer& composer, ExprPtr wide) {
  return composer.Cast(std::move(wide), composer.result.type);
}

Status InferBroadcast(const Call& call, Tensor& result) { return BroadcastAll(call.inputs, result); }

// Whether an input is also among the few before it. It cannot change a minimum or a maximum then.
bool IsRepeat(const Call& call, size_t input) {
  constexpr size_t kMostCompared = 64;
  for (size_t i = input - std::min(input, kMostCompared); i < input; ++i) {
    if (call.inputs[i] == call.inputs[input]) return true;
  }
  return false;
}

// Also the variadic Min and Max, which join one input after another.
ExprPtr ComposeArithmetic(Composer& composer) {
  const Call& call = composer.call;
  auto operation = static_cast<Arithmetic>(call.op.variant);
  if (operation == Arithmetic::kMod && call.Int(0, 0) == 1) operation = Arithmetic::kRemainder;
  ExprPtr joined = Widened(composer, 0);
  for (size_t i = 1; i < call.inputs.size(); ++i) {
    if (call.op.input(i).is(InputSpec::kVariadic) && IsRepeat(call, i)) continue;
    joined = Pair(composer, operation, std::move(joined), Widened(composer, i));
  }
  return Narrowed(composer, std::move(joined));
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
ExprPtr ComposeClip(Composer& composer) {
  const DType type = composer.result.type;
  ExprPtr clipped = Widened(composer, 0);
  for (const size_t side : {0, 1}) {
    const Tensor* bound = composer.call.Find(1 + side);
    Tensor limit;
    if (bound == nullptr) {
      if (!Has(types::kFloats, type)) continue;
      limit.type = DType::kFloat64;
      // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): an expression only reads
      limit.buffer =
          Buffer::Borrow(reinterpret_cast<uint8_t*>(const_cast<double*>(FiniteLimits(type) + side)));
      bound = &limit;
    }
    ExprPtr bounds = composer.Repeated(*bound, WideTypeOf(type));
    clipped = Pair(composer, side == 0 ? Arithmetic::kMax : Arithmetic::kMin, std::move(clipped),
                   std::move(bounds));
  }
  return Narrowed(composer, std::move(clipped));
}

ExprPtr ComposeFunction(Composer& composer) {
  const auto kernel = [](const Tiles& tiles) {
    Evaluate(static_cast<Function>(tiles.variant), tiles.type, tiles.in[0].data, tiles.out, tiles.count);
  };
  const Mapping mapping{kernel, composer.call.op.variant, WideTypeOf(composer.result.type)};
  return Narrowed(composer, composer.Map(mapping, Widened(composer, 0)));
}

Status InferComparison(const Call& call, Tensor& result) {
  if (result.type == DType::kString)
    return Unsupported("scanpad compares only bool, integer and float types, not string");
  result.type = DType::kBool;
  return InferBroadcast(call, result);
}

// Added to a comparison's variant: Greater is Less with the sides changed over.
constexpr uint8_t kSwapped = 0x80;

ExprPtr ComposeComparison(Composer& composer) {
  const auto kernel = [](const Tiles& tiles) {
    const size_t left = (tiles.variant & kSwapped) != 0 ? 1 : 0;
    Compare(static_cast<Comparison>(tiles.variant & ~kSwapped), tiles.type, tiles.in[left],
            tiles.in[1 - left], tiles.out, tiles.count);
  };
  return composer.Map({kernel, composer.call.op.variant, DType::kBool}, Widened(composer, 0),
                      Widened(composer, 1));
}

ExprPtr ComposeLogic(Composer& composer) {
  const auto kernel = [](const Tiles& tiles) {
    Decide(static_cast<Logic>(tiles.variant), tiles.in[0], tiles.in[1], tiles.out, tiles.count);
  };
  return composer.Map({kernel, composer.call.op.variant, DType::kBool}, composer.Input(0, DType::kBool),
                      composer.call.inputs.size() > 1 ? composer.Input(1, DType::kBool) : nullptr);
}

ExprPtr ComposeWhere(Composer& composer) {
  const auto kernel = [](const Tiles& tiles) {
    Select(SizeOf(tiles.type), tiles.in[0], tiles.in[1], tiles.in[2], tiles.out, tiles.count);
  };
  const DType type = composer.result.type;
  return composer.Map({kernel, 0, type}, composer.Input(0, DType::kBool), composer.Input(1, type),
                      composer.Input(2, type));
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
constexpr auto kWhereVersions = std::to_array<Version>({{9, kAll1}, {16, kAll13}});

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
constexpr Op Member(const char* name, std::span<const Version> versions, std::span<const InputSpec> inputs,
                    decltype(Op::infer) infer, decltype(Op::compose) compose, Variant variant,
                    std::span<const AttributeSpec> attributes = {}) {
  return {name,    versions, inputs,  attributes,   infer,
          nullptr, nullptr,  nullptr, Op::kInPlace, static_cast<uint8_t>(variant),
          compose};
}

constexpr uint8_t Swapped(Comparison comparison) { return static_cast<uint8_t>(comparison) | kSwapped; }

constexpr std::array kOps = {
    Member("Add", kArithmeticVersions, kTwo, InferBroadcast, ComposeArithmetic, Arithmetic::kAdd),
    Member("Sub", kArithmeticVersions, kTwo, InferBroadcast, ComposeArithmetic, Arithmetic::kSub),
    Member("Mul", kArithmeticVersions, kTwo, InferBroadcast, ComposeArithmetic, Arithmetic::kMul),
    Member("Div", kArithmeticVersions, kDivided, InferDivision, ComposeArithmetic, Arithmetic::kDiv),
    Member("Mod", kModVersions, kDivided, InferDivision, ComposeArithmetic, Arithmetic::kMod, kModAttributes),
    Member("Min", kExtremeVersions, kMany, InferBroadcast, ComposeArithmetic, Arithmetic::kMin),
    Member("Max", kExtremeVersions, kMany, InferBroadcast, ComposeArithmetic, Arithmetic::kMax),
    Member("Clip", kClipVersions, kClipInputs, InferClip, ComposeClip, 0, kClipAttributes),
    Member("Neg", kNegVersions, kOne, InferBroadcast, ComposeFunction, Function::kNeg),
    Member("Floor", kFunctionVersions, kOne, InferBroadcast, ComposeFunction, Function::kFloor),
    Member("Ceil", kFunctionVersions, kOne, InferBroadcast, ComposeFunction, Function::kCeil),
    Member("Sin", kAngleVersions, kOne, InferBroadcast, ComposeFunction, Function::kSin),
    Member("Cos", kAngleVersions, kOne, InferBroadcast, ComposeFunction, Function::kCos),
    Member("Exp", kFunctionVersions, kOne, InferBroadcast, ComposeFunction, Function::kExp),
    Member("Log", kFunctionVersions, kOne, InferBroadcast, ComposeFunction, Function::kLog),
    Member("Equal", kEqualVersions, kTwo, InferComparison, ComposeComparison, Comparison::kEqual),
    Member("Less", kOrderVersions, kTwo, InferComparison, ComposeComparison, Comparison::kLess),
    Member("LessOrEqual", kOrEqualVersions, kTwo, InferComparison, ComposeComparison,
           Comparison::kLessOrEqual),
    Member("Greater", kOrderVersions, kTwo, InferComparison, ComposeComparison, Swapped(Comparison::kLess)),
    Member("GreaterOrEqual", kOrEqualVersions, kTwo, InferComparison, ComposeComparison,
           Swapped(Comparison::kLessOrEqual)),
    Member("Not", kNotVersions, kOne, InferBroadcast, ComposeLogic, Logic::kNot),
    Member("And", kLogicVersions, kTwo, InferBroadcast, ComposeLogic, Logic::kAnd),
    Member("Or", kLogicVersions, kTwo, InferBroadcast, ComposeLogic, Logic::kOr),
    Member("Where", kWhereVersions, kWhereInputs, InferBroadcast, ComposeWhere, 0),
};

}  // namespace

std::span<const Op> ElementwiseOps() { return kOps; }

}  // namespace scanpad
