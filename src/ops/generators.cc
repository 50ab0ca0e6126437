// Operators that make a tensor from a shape or a few numbers: Shape, Size, ConstantOfShape, Range.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/operands.h"
#include "kernels/convert.h"
#include "kernels/copy.h"
#include "ops/families.h"

namespace scanpad {
namespace {

// The dims that a Shape node asks for.
DimsView ChosenDims(const Call& call) {
  const auto rank = static_cast<int64_t>(call[0].rank());
  const auto clamp_index = [rank](int64_t axis) {
    return static_cast<size_t>(std::clamp<int64_t>(axis < 0 ? axis + rank : axis, 0, rank));
  };
  const size_t start = clamp_index(call.Int(0, 0));
  return DimsView(call[0].dims).subspan(start, std::max(start, clamp_index(call.Int(1, rank))) - start);
}

Status InferShape(const Call& call, Tensor& result) {
  result.type = DType::kInt64;
  result.SetRank(1);
  if (call[0].ranked) result.dims[0] = static_cast<int64_t>(ChosenDims(call).size());
  return {};
}

Status RunShape(const Call& call, Tensor& result) {
  const DimsView dims = ChosenDims(call);
  std::memcpy(result.data(), dims.data(), dims.size_bytes());
  result.partial = !AllKnown(dims);
  return {};
}

Status InferSize(const Call& /*call*/, Tensor& result) {
  result.type = DType::kInt64;
  result.ranked = true;
  return {};
}

Status RunSize(const Call& call, Tensor& result) {
  *result.elements<int64_t>() = call[0].ranked ? ProductOf(call[0].dims) : kUnknownDim;
  result.partial = !IsKnown(*result.elements<int64_t>());
  return {};
}

Status InferConstantOfShape(const Call& call, Tensor& result) {
  const Tensor* const value = call.attributes[0];
  SCANPAD_TRY(CheckOneElement("value", value));
  result.type = value != nullptr ? value->type : DType::kFloat32;
  if (!Has(call.version.types, result.type)) {
    return InvalidArgument("value is {}, but version {} makes {}", result.type, call.version.since,
                           NamesOf(call.version.types));
  }
  IntList shape;
  SCANPAD_TRY(shape.Read("the shape", &call[0]));
  for (size_t i = 0; i < shape.size(); ++i) {
    if (shape.known(i) && shape[i] < 0)
      return InvalidArgument("the shape is {}, and cannot be negative", shape.values());
  }
  if (shape.sized()) result.SetDims(shape.values());
  return {};
}

Status RunConstantOfShape(const Call& call, Tensor& result) {
  constexpr std::array<uint8_t, sizeof(float)> kZero{};
  const Tensor* const value = call.attributes[0];
  Repeat(result.data(), value != nullptr ? value->data() : kZero.data(), SizeOf(result.type), result.count());
  return {};
}

enum RangeInputs : uint8_t { kStart, kLimit, kDelta };

template <class T>
T ScalarOf(const Tensor& tensor) {
  T value{};
  Convert(tensor.type, std::is_integral_v<T> ? DType::kInt64 : DType::kFloat64, tensor.data(), &value, 1);
  return value;
}

Status CountIntegers(const Call& call, int64_t& count) {
  const auto start = ScalarOf<int64_t>(call[kStart]);
  const auto limit = ScalarOf<int64_t>(call[kLimit]);
  const auto delta = ScalarOf<int64_t>(call[kDelta]);
  count = 0;
  if (delta > 0 ? limit <= start : limit >= start) return {};
  // Unsigned, because the distance between two int64 values may not fit one.
  const uint64_t distance =
      static_cast<uint64_t>(std::max(start, limit)) - static_cast<uint64_t>(std::min(start, limit));
  const uint64_t stride = delta > 0 ? static_cast<uint64_t>(delta) : 0 - static_cast<uint64_t>(delta);
  count = static_cast<int64_t>(std::min<uint64_t>((distance - 1) / stride, kMaxDim) + 1);
  return {};
}

Status CountFloats(const Call& call, int64_t& count) {
  double distance = ScalarOf<double>(call[kLimit]) - ScalarOf<double>(call[kStart]);
  // The subtraction is in the tensor's own precision, which decides whether the limit is reached.
  if (call[kStart].type != DType::kFloat64) distance = static_cast<float>(distance);
  const double steps = std::ceil(distance / ScalarOf<double>(call[kDelta]));
  if (std::isnan(steps))
    return InvalidArgument("start, limit and delta give no count of elements: it is NaN");
  count = static_cast<int64_t>(std::clamp(steps, 0.0, 0x1p53));
  return {};
}

Status InferRange(const Call& call, Tensor& result) {
  result.SetRank(1);
  for (size_t i = 0; i < call.inputs.size(); ++i)
    SCANPAD_TRY(CheckOneElement(call.op.inputs[i].name, call.inputs[i]));
  if (!call[kDelta].has_elements()) return {};
  if (ScalarOf<double>(call[kDelta]) == 0) return InvalidArgument("delta is 0, so the range would never end");
  if (!call[kStart].has_elements()) return {};
  if (call[kLimit].has_elements()) {
    return Has(types::kInts, result.type) ? CountIntegers(call, result.dims[0])
                                          : CountFloats(call, result.dims[0]);
  }
  const bool counts_to_dim =
      call[kLimit].partial && ScalarOf<double>(call[kStart]) == 0 && ScalarOf<double>(call[kDelta]) == 1;
  if (counts_to_dim) result.dims[0] = call[kLimit].IndexAt(0);
  return {};
}

// Element i is start + i * delta, so that rounding errors do not add up.
Status RunRange(const Call& call, Tensor& result) {
  constexpr size_t kChunk = 256;
  const bool integers = Has(types::kInts, result.type);
  const auto first = static_cast<uint64_t>(ScalarOf<int64_t>(call[kStart]));
  const auto stride = static_cast<uint64_t>(ScalarOf<int64_t>(call[kDelta]));
  const auto start = ScalarOf<double>(call[kStart]);
  const auto delta = ScalarOf<double>(call[kDelta]);
  std::array<uint64_t, kChunk> chunk{};
  for (size_t done = 0, total = result.count(); done < total; done += kChunk) {
    const size_t count = std::min(kChunk, total - done);
    for (size_t i = 0; i < count; ++i) {
      const size_t index = done + i;
      chunk[i] = integers ? first + index * stride
                          : std::bit_cast<uint64_t>(start + static_cast<double>(index) * delta);
    }
    Convert(integers ? DType::kInt64 : DType::kFloat64, result.type, chunk.data(),
            result.data() + done * SizeOf(result.type), count);
  }
  return {};
}

using namespace types;  // NOLINT(google-build-using-namespace): the tables below name little else

constexpr auto kMeasuredInput = std::to_array<InputSpec>({{"data", kT, InputSpec::kLayoutOnly}});
constexpr auto kShapeVersions = EveryTypeAt<1, 13, 15, 19, 21, 23, 24, 25>();
constexpr auto kSizeVersions = EveryTypeAt<1, 13, 19, 21, 23, 24, 25>();
constexpr auto kShapeAttributes =
    std::to_array<AttributeSpec>({{.name = "start", .type = AttributeType::kInt, .since = 15},
                                  {.name = "end", .type = AttributeType::kInt, .since = 15}});

constexpr TypeSet kReal = ~SetOf(kString, kComplex64, kComplex128);
constexpr auto kFillVersions = EveryTypeAt<9, 20, 21, 23, 24, 25>(kReal);
constexpr auto kFillInputs = std::to_array<InputSpec>({{"input", kInt64Only, InputSpec::kSetting}});
constexpr auto kFillAttributes = std::to_array<AttributeSpec>({{"value", AttributeType::kTensor}});

constexpr TypeSet kRangeTypes = SetOf(kFloat32, kFloat64, kInt16, kInt32, kInt64);
constexpr auto kRangeVersions = std::to_array<Version>({{11, kRangeTypes}, {27, kRangeTypes | kHalves}});
constexpr auto kRangeInputs = std::to_array<InputSpec>({{"start", kT, InputSpec::kSetting},
                                                        {"limit", kT, InputSpec::kSetting},
                                                        {"delta", kT, InputSpec::kSetting}});
// float16 and bfloat16 are computed in float64, which serves for any stash_type.
constexpr auto kRangeAttributes =
    std::to_array<AttributeSpec>({{.name = "stash_type", .type = AttributeType::kInt, .since = 27}});

constexpr auto kOps = std::to_array<Op>({
    {"Shape", kShapeVersions, kMeasuredInput, kShapeAttributes, InferShape, RunShape},
    {"Size", kSizeVersions, kMeasuredInput, {}, InferSize, RunSize},
    {"ConstantOfShape", kFillVersions, kFillInputs, kFillAttributes, InferConstantOfShape,
     RunConstantOfShape},
    {"Range", kRangeVersions, kRangeInputs, kRangeAttributes, InferRange, RunRange},
});

}  // namespace

std::span<const Op> GeneratorOps() { return kOps; }

}  // namespace scanpad
