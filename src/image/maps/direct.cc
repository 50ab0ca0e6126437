#include "image/maps/direct.h"

#include <algorithm>
#include <array>

#include "core/limits.h"
#include "core/tensor.h"
#include "image/maps/stream.h"

namespace scanpad {
namespace {

Status CheckMap(const Source& map, const MapOptions& options) {
  if (!Has(types::kComputable, map.type))
    return InvalidArgument("the map is {}, and must be {}", map.type, NamesOf(types::kComputable));
  if (options.filter == MapFilter::kLinear && !Has(types::kFloats, map.type)) {
    return InvalidArgument(
        R"(filter is "linear", but a map of {} holds labels, which cannot be blended; use "nearest", or a map of floats)",
        map.type);
  }
  if (map.dims.size() < 2)
    return InvalidArgument("the map has dims {}, and needs at least two: its height and width", map.dims);
  if (CountOf(map.dims.last(2)) == 0 && options.down.result > 0 && options.across.result > 0)
    return InvalidArgument("the map has dims {}, so it has no cells to cover the result", map.dims);
  return CheckSize(map.type, map.dims);
}

}  // namespace

Status DirectMap(Host& host, const Source& map, const MapOptions& options) {
  SCANPAD_TRY(CheckMap(map, options));
  const size_t leading = map.dims.size() - 2;
  std::array<int64_t, kMaxRank> all_dims;
  std::ranges::copy(map.dims, all_dims.begin());
  all_dims[leading] = options.down.picture;
  all_dims[leading + 1] = options.across.picture;
  const DimsView dims(all_dims.data(), map.dims.size());
  SCANPAD_TRY(CheckSize(map.type, dims));

  Destination to;
  SCANPAD_TRY(host.Open(0, map.type, dims, nullptr, to));
  if (CountOf(dims) == 0) return {};
  // An empty result shows nothing of the picture along either axis, and its map may have no cells.
  const auto axis = [&](AxisPlacement placement, int64_t cells) {
    if (options.down.result == 0 || options.across.result == 0) placement.result = 0;
    return MapAxis(placement, cells, options.filter);
  };
  const MapJob job{.type = map.type,
                   .filter = options.filter,
                   .planes = static_cast<size_t>(CountOf(dims.first(leading))),
                   .down = axis(options.down, map.dims[leading]),
                   .across = axis(options.across, map.dims[leading + 1]),
                   .from = map.place,
                   .to = to.place};
  constexpr uint64_t kZero = 0;
  FillUnseen(host, job, options.value != nullptr ? *options.value : ByteRef::At(&kZero));
  ResampleSeen(host, job);
  return {};
}

}  // namespace scanpad
