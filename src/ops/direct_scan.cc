#include "ops/direct_scan.h"

#include <array>

#include "ops/operands.h"
#include "ops/wider_types.h"
#include "stream/transfer.h"

namespace scanpad {
namespace {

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

}  // namespace scanpad
