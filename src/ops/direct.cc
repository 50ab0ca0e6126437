#include "ops/direct.h"

#include <algorithm>
#include <array>

#include "ops/pad_plan.h"
#include "stream/transfer.h"

namespace scanpad {
namespace {

// The types that hold every value of `type`, and for integers the floats that are usual for sums.
TypeSet WiderTypes(DType type) {
  constexpr TypeSet kWideFloats = SetOf(DType::kFloat32, DType::kFloat64);
  if (type == DType::kFloat64) return SetOf(type);
  if (Has(types::kFloats, type)) return SetOf(type) | kWideFloats;
  if (type == DType::kBool) return types::kInts | kWideFloats;
  TypeSet wider = SetOf(type) | kWideFloats;
  for (int code = 1; code < kTypeCount; ++code) {
    const DType other = TypeOfCode(code);
    const bool keeps_sign = Has(types::kSignedInts, other) || !Has(types::kSignedInts, type);
    if (Has(types::kInts, other) && BitsOf(other) > BitsOf(type) && keeps_sign) wider |= SetOf(other);
  }
  return wider;
}

// An unknown `result` asks for the default.
Status ChooseScanType(DType input, DType& result) {
  if (Has(types::kFloats | types::kWideInts, input) && (result == DType::kUnknown || result == input)) {
    result = input;
    return {};
  }
  if (!Has(types::kComputable, input)) {
    return InvalidArgument("the input is {}, and a scan takes {}", input, NamesOf(types::kComputable));
  }
  if (result == DType::kUnknown) {
    return InvalidArgument("the input is {}, which would soon overflow, so the option type is required: {}",
                           input, NamesOf(WiderTypes(input)));
  }
  if (Has(WiderTypes(input), result)) return {};
  return InvalidArgument("type is {}, but for an input of {} it must be {}", result, input,
                         NamesOf(WiderTypes(input)));
}

Status FetchTensor(Host& host, const Source& source, Tensor& tensor) {
  tensor.type = source.type;
  tensor.SetDims(source.dims);
  return Fetch(host, source.place, tensor);
}

// Packed elements do not start on bytes, so they are padded unpacked, in our own memory.
Status PadPacked(Host& host, const PadConfig& config, const Source& input, DimsView dims) {
  Tensor unpacked;
  Tensor result;
  result.type = input.type;
  result.SetDims(dims);
  SCANPAD_TRY(FetchTensor(host, input, unpacked));
  SCANPAD_TRY(result.Allocate());
  if (result.count() > 0) {
    StreamPad(host, config, {input.type, input.dims, Place::At(unpacked.data())}, dims,
              {Place::At(result.data())});
  }
  return DeliverSole(host, result);
}

Status CheckFillLength(const Source& fill, const Source& input, const PadPlan& plan) {
  const int64_t length = fill.dims[0];
  if (length == 1) return {};
  if (input.dims.empty() || length != input.dims.back()) {
    return InvalidArgument(
        "value has {} elements, but an input of dims {} takes one, or one for each place on its last axis",
        length, input.dims);
  }
  if (plan.amounts().back().before == 0 && plan.amounts().back().after == 0) return {};
  return InvalidArgument(
      "value has one element for each place on the last axis, so that axis cannot be padded; "
      "leave it out of axes");
}

}  // namespace

Status DirectScan(Host& host, ScanConfig config, const Source& input, const Source* initial) {
  SCANPAD_TRY(ChooseScanType(input.type, config.type));
  IntList axes(config.axes);
  SCANPAD_TRY(axes.NormaliseAxes(input.dims.size()));
  config.axes = axes.values();

  std::array<int64_t, kMaxRank> lengths;
  for (size_t axis = 0; axis < input.dims.size(); ++axis) {
    lengths[axis] = input.dims[axis] + (config.include_initial && axes.contains(axis) ? 1 : 0);
  }
  const DimsView dims(lengths.data(), input.dims.size());
  SCANPAD_TRY(CheckSize(config.type, dims));

  uint64_t start = 0;
  if (initial != nullptr) {
    Transfer(host, Place::At(&start), initial->place, SizeOf(config.type));
    config.initial = reinterpret_cast<const uint8_t*>(&start);
  }
  Destination to;
  SCANPAD_TRY(host.Open(0, config.type, dims, nullptr, to));
  if (CountOf(dims) > 0) StreamScan(host, config, input, dims, to.place);
  return {};
}

Status DirectPad(Host& host, PadMode mode, const Source& input, DimsView pads, DimsView axes,
                 const Source* fill) {
  IntList normalised(axes);
  SCANPAD_TRY(normalised.NormaliseAxes(input.dims.size()));
  PadPlan plan;
  SCANPAD_TRY(plan.Make(mode, input.dims, IntList(pads), normalised));
  SCANPAD_TRY(CheckSize(input.type, plan.dims()));

  PadConfig config{.mode = mode, .amounts = plan.amounts(), .fill = {}};
  const bool packed = Has(types::kPacked, input.type);
  Tensor large_fill;
  if (fill != nullptr) {
    SCANPAD_TRY(CheckFillLength(*fill, input, plan));
    const size_t bytes = static_cast<size_t>(fill->dims[0]) * SizeOf(fill->type);
    if (packed || bytes > kWindowBytes) {
      SCANPAD_TRY(FetchTensor(host, *fill, large_fill));
      config.fill = {large_fill.data(), bytes};
    } else {
      // StreamPad leaves this window alone.
      config.fill = {Windows()[2].data(), bytes};
      Transfer(host, Place::At(config.fill.data()), fill->place, bytes);
    }
  }
  if (packed) return PadPacked(host, config, input, plan.dims());

  Destination to;
  SCANPAD_TRY(host.Open(0, input.type, plan.dims(), nullptr, to));
  if (CountOf(plan.dims()) > 0) StreamPad(host, config, input, plan.dims(), to);
  return {};
}

}  // namespace scanpad
