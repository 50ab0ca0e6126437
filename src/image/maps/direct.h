// toSourceImage, as it is called from JavaScript.
#pragma once

#include "host/host.h"
#include "image/maps/axis.h"

namespace scanpad {

struct MapOptions {
  AxisPlacement down;
  AxisPlacement across;
  MapFilter filter;
  // One element of the map's type, for the pixels that the model did not see. Null means 0.
  const ByteRef* value = nullptr;
};

// The last two dims of `map` cover a result of padImage. The result has the picture's height and width in
// their place. Unless the picture is empty, each `crop_length` and `scaled` must be positive.
Status DirectMap(Host& host, const Source& map, const MapOptions& options);

}  // namespace scanpad
