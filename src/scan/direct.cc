#include "scan/direct.h"

#include <array>

#include "core/operands.h"
#include "core/wider_types.h"
#include "scan/offsets.h"

namespace scanpad {
namespace {

// Checks the option `type`, which is `result`. If that is kUnknown, it becomes the input's type.
Status ChooseScanType(const ScanOperation& operation, DType input, DType& result) {
  const TypeSet kept = operation.grows ? types::kFloats | types::kWideInts : types::kComputable;
  if (Has(kept, input) && (result == DType::kUnknown || result == input)) {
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

// Whether the dims are equal once every 1 is left out, as [2, 1, 3] and [2, 3] are.
bool SameLengths(DimsView left, DimsView right) {
  size_t matched = 0;
  for (const int64_t dim : left) {
    if (dim == 1) continue;
    while (matched < right.size() && right[matched] == 1) ++matched;
    if (matched == right.size() || right[matched] != dim) return false;
    ++matched;
  }
  return CountOf(left) == CountOf(right);
}

Status CheckInitial(const ScanConfig& config, DimsView input) {
  if (config.initial == nullptr) return {};
  if (config.axes.size() > 1)
    return InvalidArgument("initial works with one axis, but axis has {}", config.axes.size());
  const DimsView given = config.initial->dims;
  if (CountOf(given) == 1) return {};
  if (config.offsets != nullptr) {
    return InvalidArgument("initial has {} elements, and with offsets must be a scalar", CountOf(given));
  }
  std::array<int64_t, kMaxRank> lengths;
  size_t rank = 0;
  const auto scanned = static_cast<size_t>(config.axes[0]);
  for (size_t axis = 0; axis < input.size(); ++axis) {
    if (axis != scanned) lengths[rank++] = input[axis];
  }
  const DimsView scans(lengths.data(), rank);
  if (given.size() == 1 ? CountOf(given) == CountOf(scans) : SameLengths(given, scans)) return {};
  return InvalidArgument(
      "initial has {} elements of dims {}, and must be a scalar or have one for each scan, of dims {}",
      CountOf(given), given, scans);
}

}  // namespace

Status DirectScan(Host& host, ScanConfig config, const Source& input) {
  SCANPAD_TRY(ChooseScanType(*config.operation, input.type, config.type));
  IntList axes(config.axes);
  SCANPAD_TRY(axes.NormaliseAxes(input.dims.size()));
  config.axes = axes.values();

  std::array<int64_t, kMaxRank> lengths;
  for (size_t axis = 0; axis < input.dims.size(); ++axis) {
    lengths[axis] = input.dims[axis] + (config.include_initial && axes.contains(axis) ? 1 : 0);
  }
  const DimsView dims(lengths.data(), input.dims.size());
  SCANPAD_TRY(CheckSize(config.type, dims));

  SCANPAD_TRY(CheckInitial(config, input.dims));
  if (config.offsets != nullptr) {
    if (axes.size() > 1) return InvalidArgument("offsets works with one axis, but axis has {}", axes.size());
    if (config.include_initial) return InvalidArgument("offsets cannot be used with includeInitial");
    SCANPAD_TRY(CheckOffsets(host, *config.offsets, input.dims[static_cast<size_t>(axes[0])]));
  }
  Destination to;
  SCANPAD_TRY(host.Open(0, config.type, dims, nullptr, to));
  if (CountOf(dims) > 0) StreamScan(host, config, input, dims, to.place);
  return {};
}

}  // namespace scanpad
