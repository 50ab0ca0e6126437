// padImage as the package exports it.
#pragma once

#include <cstddef>

#include "stream/host.h"
#include "stream/pad_stream.h"

namespace scanpad {

struct ImageOptions {
  PadMode mode = PadMode::kConstant;
  // Whether to keep only the colours of RGB or RGBA pixels, and whether as BGR.
  bool colours = false;
  bool reversed = false;
  // Whether the channels come before the height and width, and whether a dim of 1 comes first.
  bool planar = false;
  bool batched = false;
  // Of the result.
  DType type = DType::kUnknown;
  // Top, left, bottom and right.
  DimsView pads;
  // Unless null, 1-D and of the result's type.
  const Source* fill = nullptr;
  // Of ChannelConstants: none, one for all channels, or one for each channel of the result.
  ByteRef constants;
  size_t constants_count = 0;
};

// Checks its arguments, asks the host for room and streams the result into it. It allocates nothing.
// `image` has dims [height, width, channels].
Status DirectImage(Host& host, const Source& image, const ImageOptions& options);

}  // namespace scanpad
