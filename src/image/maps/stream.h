// Resampling a map to the picture's size, a tile at a time. It needs no memory but the workspace.
#pragma once

#include <cstddef>

#include "host/host.h"
#include "image/maps/axis.h"

namespace scanpad {

// `planes` maps of down.cells() x across.cells(), each of which becomes down.pixels() x across.pixels().
struct MapJob {
  DType type;
  MapFilter filter;
  size_t planes;
  MapAxis down;
  MapAxis across;
  ByteRef from;
  ByteRef to;
};

// Writes the pixels that the model saw. kLinear needs a float type.
void ResampleSeen(Host& host, const MapJob& job);

// Writes the element at `value` to all other pixels.
void FillUnseen(Host& host, const MapJob& job, ByteRef value);

}  // namespace scanpad
