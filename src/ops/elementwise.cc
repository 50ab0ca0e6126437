// Arithmetic, comparison, logic, Clip and Where, with broadcasting.
#include "kernels/elementwise.h"

#include <algorithm>
#include <limits>

#include "kernels/convert.h"
#include "kernels/functions.h"
#include "ops/families.h"
#include "ops/operands.h"
#include "ops/tiles.h"

namespace scanpad {
namespace {

// One tile of each input, and room for that of the result.
struct Tiles {
  DType type;
  std::array<const uint8_t*, 3> in;
  uint8_t* out;
  size_t count;
};

struct Job {
  // Up to three, each with the type to read it as.
  std::array<const Tensor*, 3> inputs;
  std::array<DType, 3> read_as;
  DType write_as;
  void (*kernel)(uint8_t variant, const Tiles& tiles);
  uint8_t variant;
};

Status RunJob(const Job& job, Tensor& result) {
  std::array<TileReader, 3> readers;
  TileWriter writer(result, job.write_as);
  const size_t arity =
      std::ranges::count_if(job.inputs, [](const Tensor* input) { return input != nullptr; });
  for (size_t i = 0; i < arity; ++i)
    SCANPAD_TRY(readers[i].Open(*job.inputs[i], result.dims, job.read_as[i]));
  for (size_t done = 0, total = result.count(); done < total;) {
    Tiles tiles{job.read_as[arity - 1], {}, writer.Room(done), std::min(kTileElements, total - done)};
    for (size_t i = 0; i < arity; ++i) tiles.in[i] = readers[i].Read(done, tiles.count);
    job.kernel(job.variant, tiles);
    writer.Commit(done, tiles.count);
    done += tiles.count;
  }
  return {};
}

Status RunPair(Arithmetic operation, const Tensor& left, const Tensor& right, Tensor& result) {
  const auto kernel = [](uint8_t variant, const Tiles& tiles) {
    Combine(static_cast<Arithmetic>(variant), tiles.type, tiles.in[0], tiles.in[1], tiles.out, tiles.count);
  };
  const DType wide = WideTypeOf(result.type);
  return RunJob({{&left, &right}, {wide, wide}, wide, kernel, static_cast<uint8_t>(operation)}, result);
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

// Also the variadic Min and Max, which join one input after another into the result.
Status RunArithmetic(const Call& call, Tensor& result) {
  auto operation = static_cast<Arithmetic>(call.op.variant);
  if (operation == Arithmetic::kMod && call.Int(0, 0) == 1) operation = Arithmetic::kRemainder;
  SCANPAD_TRY(RunPair(operation, call[0], call[call.inputs.size() > 1 ? 1 : 0], result));
  for (size_t i = 2; i < call.inputs.size(); ++i) {
    if (!IsRepeat(call, i)) SCANPAD_TRY(RunPair(operation, result, call[i], result));
  }
  return {};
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

double LargestFinite(DType type) {
  if (Has(types::kHalves, type)) return type == DType::kFloat16 ? 0x1.FFCp15 : 0x1.FEp127;
  return type == DType::kFloat32 ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
}

// Min(Max(x, min), max), so that max wins where the two cross. A bound that is absent is the type's
// finite limit, which changes only an infinity.
Status RunClip(const Call& call, Tensor& result) {
  const Tensor* from = &call[0];
  for (const size_t input : {1, 2}) {
    if (call.Find(input) == nullptr && !Has(types::kFloats, result.type)) continue;
    double limit = input == 1 ? -LargestFinite(result.type) : LargestFinite(result.type);
    Tensor bound;
    bound.type = DType::kFloat64;
    bound.buffer = Buffer::Borrow(reinterpret_cast<uint8_t*>(&limit));
    if (call.Find(input) != nullptr) bound = call[input];
    bound.dims.clear();
    SCANPAD_TRY(RunPair(input == 1 ? Arithmetic::kMax : Arithmetic::kMin, *from, bound, result));
    from = &result;
  }
  return from == &result ? Status() : RunPair(Arithmetic::kMax, *from, *from, result);
}

Status RunFunction(const Call& call, Tensor& result) {
  const auto kernel = [](uint8_t variant, const Tiles& tiles) {
    Evaluate(static_cast<Function>(variant), tiles.type, tiles.in[0], tiles.out, tiles.count);
  };
  const DType wide = WideTypeOf(result.type);
  return RunJob({{&call[0]}, {wide}, wide, kernel, call.op.variant}, result);
}

Status InferComparison(const Call& call, Tensor& result) {
  if (result.type == DType::kString)
    return Unsupported("scanpad compares only bool, integer and float types, not string");
  result.type = DType::kBool;
  return InferBroadcast(call, result);
}

// Added to a comparison's variant: Greater is Less with the sides changed over.
constexpr uint8_t kSwapped = 0x80;

Status RunComparison(const Call& call, Tensor& result) {
  const auto kernel = [](uint8_t variant, const Tiles& tiles) {
    const size_t left = (variant & kSwapped) != 0 ? 1 : 0;
    Compare(static_cast<Comparison>(variant & ~kSwapped), tiles.type, tiles.in[left], tiles.in[1 - left],
            tiles.out, tiles.count);
  };
  const DType wide = WideTypeOf(call[0].type);
  return RunJob({{&call[0], &call[1]}, {wide, wide}, DType::kBool, kernel, call.op.variant}, result);
}

Status RunLogic(const Call& call, Tensor& result) {
  const auto kernel = [](uint8_t variant, const Tiles& tiles) {
    Decide(static_cast<Logic>(variant), tiles.in[0], tiles.in[1], tiles.out, tiles.count);
  };
  return RunJob(
      {{&call[0], call.Find(1)}, {DType::kBool, DType::kBool}, DType::kBool, kernel, call.op.variant},
      result);
}

Status RunWhere(const Call& call, Tensor& result) {
  const auto kernel = [](uint8_t /*variant*/, const Tiles& tiles) {
    Select(SizeOf(tiles.type), tiles.in[0], tiles.in[1], tiles.in[2], tiles.out, tiles.count);
  };
  return RunJob(
      {{&call[0], &call[1], &call[2]}, {DType::kBool, result.type, result.type}, result.type, kernel, 0},
      result);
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
                    decltype(Op::infer) infer, decltype(Op::run) run, Variant variant,
                    std::span<const AttributeSpec> attributes = {}) {
  // A variadic operator writes its result before it has read its later inputs.
  const uint8_t flags = inputs[0].is(InputSpec::kVariadic) ? 0 : Op::kInPlace;
  return {name, versions, inputs,  attributes, infer,
          run,  nullptr,  nullptr, flags,      static_cast<uint8_t>(variant)};
}

constexpr uint8_t Swapped(Comparison comparison) { return static_cast<uint8_t>(comparison) | kSwapped; }

constexpr std::array kOps = {
    Member("Add", kArithmeticVersions, kTwo, InferBroadcast, RunArithmetic, Arithmetic::kAdd),
    Member("Sub", kArithmeticVersions, kTwo, InferBroadcast, RunArithmetic, Arithmetic::kSub),
    Member("Mul", kArithmeticVersions, kTwo, InferBroadcast, RunArithmetic, Arithmetic::kMul),
    Member("Div", kArithmeticVersions, kTwo, InferDivision, RunArithmetic, Arithmetic::kDiv),
    Member("Mod", kModVersions, kTwo, InferDivision, RunArithmetic, Arithmetic::kMod, kModAttributes),
    Member("Min", kExtremeVersions, kMany, InferBroadcast, RunArithmetic, Arithmetic::kMin),
    Member("Max", kExtremeVersions, kMany, InferBroadcast, RunArithmetic, Arithmetic::kMax),
    Op{"Clip", kClipVersions, kClipInputs, kClipAttributes, InferClip, RunClip},
    Member("Neg", kNegVersions, kOne, InferBroadcast, RunFunction, Function::kNeg),
    Member("Floor", kFunctionVersions, kOne, InferBroadcast, RunFunction, Function::kFloor),
    Member("Ceil", kFunctionVersions, kOne, InferBroadcast, RunFunction, Function::kCeil),
    Member("Sin", kAngleVersions, kOne, InferBroadcast, RunFunction, Function::kSin),
    Member("Cos", kAngleVersions, kOne, InferBroadcast, RunFunction, Function::kCos),
    Member("Exp", kFunctionVersions, kOne, InferBroadcast, RunFunction, Function::kExp),
    Member("Log", kFunctionVersions, kOne, InferBroadcast, RunFunction, Function::kLog),
    Member("Equal", kEqualVersions, kTwo, InferComparison, RunComparison, Comparison::kEqual),
    Member("Less", kOrderVersions, kTwo, InferComparison, RunComparison, Comparison::kLess),
    Member("LessOrEqual", kOrEqualVersions, kTwo, InferComparison, RunComparison, Comparison::kLessOrEqual),
    Member("Greater", kOrderVersions, kTwo, InferComparison, RunComparison, Swapped(Comparison::kLess)),
    Member("GreaterOrEqual", kOrEqualVersions, kTwo, InferComparison, RunComparison,
           Swapped(Comparison::kLessOrEqual)),
    Member("Not", kNotVersions, kOne, InferBroadcast, RunLogic, Logic::kNot),
    Member("And", kLogicVersions, kTwo, InferBroadcast, RunLogic, Logic::kAnd),
    Member("Or", kLogicVersions, kTwo, InferBroadcast, RunLogic, Logic::kOr),
    Member("Where", kWhereVersions, kWhereInputs, InferBroadcast, RunWhere, 0),
};

}  // namespace

std::span<const Op> ElementwiseOps() { return kOps; }

}  // namespace scanpad
