// ReduceSum and ReduceMax.
#include "ops/kernels/reduce.h"

#include <cstring>
#include <limits>

#include "core/operands.h"
#include "kernels/convert.h"
#include "kernels/copy.h"
#include "ops/families.h"

namespace scanpad {
namespace {

enum Inputs : uint8_t { kData, kAxes };
enum Attributes : uint8_t { kAxesAttribute, kKeepDims, kNoopWithEmptyAxes };

Status ReadAxes(const Call& call, IntList& axes) {
  SCANPAD_TRY(axes.Read("axes", call.Find(kAxes)));
  if (!call[kData].ranked || !axes.all_known()) return {};
  if (axes.size() == 0 && call.Int(kNoopWithEmptyAxes, 0) == 0) axes.SetToFirst(call[kData].rank());
  return axes.NormaliseAxes(call[kData].rank());
}

Status InferReduce(const Call& call, Tensor& result) {
  const Tensor& data = call[kData];
  const bool keep_dims = call.Int(kKeepDims, 1) != 0;
  IntList axes;
  SCANPAD_TRY(ReadAxes(call, axes));
  if (!data.ranked) return {};
  if (!axes.all_known()) {
    if (keep_dims) result.SetRank(data.rank());
    return {};
  }
  result.ranked = true;
  for (size_t axis = 0; axis < data.rank(); ++axis) {
    if (!axes.contains(axis) || keep_dims) result.dims.push_back(axes.contains(axis) ? 1 : data.dims[axis]);
  }
  return {};
}

// A sum of nothing is 0, and a maximum of nothing is the type's lowest value.
void FillWithNeutral(Reduction reduction, Tensor& result) {
  constexpr float kMinusInfinity = -std::numeric_limits<float>::infinity();
  uint64_t neutral = 0;
  switch (reduction) {
    case Reduction::kSum: break;
    case Reduction::kMax:
      if (Has(types::kFloats, result.type))
        Convert(DType::kFloat32, result.type, &kMinusInfinity, &neutral, 1);
      if (Has(types::kSignedInts, result.type)) neutral = uint64_t{1} << (BitsOf(result.type) - 1);
      break;
  }
  Repeat(result.data(), reinterpret_cast<const uint8_t*>(&neutral), SizeOf(result.type), result.count());
}

Status RunReduce(const Call& call, Tensor& result) {
  const auto reduction = static_cast<Reduction>(call.op.variant);
  const Tensor& data = call[kData];
  size_t count = data.count();
  if (count == 0) {
    FillWithNeutral(reduction, result);
    return {};
  }
  IntList axes;
  SCANPAD_TRY(ReadAxes(call, axes));
  // Only a maximum takes bytes, and it need not widen them.
  const DType stored = data.type == DType::kBool ? DType::kUint8 : data.type;
  const DType wide = SizeOf(stored) == 1 ? stored : WideTypeOf(stored);
  Buffer partial = data.buffer;
  if (wide != stored) {
    SCANPAD_TRY(Buffer::Allocate(uint64_t{count} * SizeOf(wide), partial));
    Convert(data.type, wide, data.data(), partial.data(), count);
  }
  // Reduce from the innermost axis out, with adjacent reduced axes merged into one.
  size_t inner = 1;
  for (size_t axis = data.rank(); axis > 0;) {
    size_t length = 1;
    for (; axis > 0 && axes.contains(axis - 1); --axis) length *= static_cast<size_t>(data.dims[axis - 1]);
    if (length > 1) {
      count /= length;
      if (count == result.count() && wide == result.type) {
        Reduce(reduction, wide, partial.data(), result.data(), count / inner, length, inner);
        return {};
      }
      Buffer reduced;
      SCANPAD_TRY(Buffer::Allocate(uint64_t{count} * SizeOf(wide), reduced));
      Reduce(reduction, wide, partial.data(), reduced.data(), count / inner, length, inner);
      partial = std::move(reduced);
    }
    if (axis > 0) inner *= static_cast<size_t>(data.dims[--axis]);
  }
  Convert(wide, result.type, partial.data(), result.data(), count);
  return {};
}

using namespace types;  // NOLINT(google-build-using-namespace): the tables below name little else

constexpr TypeSet kFirstTypes = kIeee | kWideInts;
constexpr TypeSet kReduceMaxTypes = kFirstTypes | SetOf(kInt8, kUint8);
constexpr auto kReduceSumVersions =
    std::to_array<Version>({{1, kFirstTypes}, {11, kFirstTypes}, {13, kFirstTypes | kBf16}});
constexpr auto kReduceMaxVersions = std::to_array<Version>({{1, kFirstTypes},
                                                            {11, kFirstTypes},
                                                            {12, kReduceMaxTypes},
                                                            {13, kReduceMaxTypes | kBf16},
                                                            {18, kReduceMaxTypes | kBf16},
                                                            {20, kReduceMaxTypes | kBf16 | kBools}});

// The inputs and attributes of a reduction. kAxesInputSince is the version at which `axes` turned from an
// attribute into an input.
template <uint8_t kAxesInputSince>
struct Signature {
  static constexpr auto kInputs =
      std::to_array<InputSpec>({{"data"}, {"axes", kInt64Only, kOptionalSetting, kAxesInputSince}});
  static constexpr auto kAttributes = std::to_array<AttributeSpec>(
      {{.name = "axes", .type = AttributeType::kInts, .until = kAxesInputSince - 1, .input = kAxes},
       {"keepdims", AttributeType::kInt},
       {.name = "noop_with_empty_axes", .type = AttributeType::kInt, .since = kAxesInputSince}});

  static constexpr Op Make(const char* name, std::span<const Version> versions, Reduction reduction) {
    return {name,      versions, kInputs, kAttributes, InferReduce,
            RunReduce, nullptr,  nullptr, 0,           static_cast<uint8_t>(reduction)};
  }
};

constexpr std::array kOps = {Signature<13>::Make("ReduceSum", kReduceSumVersions, Reduction::kSum),
                             Signature<18>::Make("ReduceMax", kReduceMaxVersions, Reduction::kMax)};

}  // namespace

std::span<const Op> ReduceOps() { return kOps; }

}  // namespace scanpad
