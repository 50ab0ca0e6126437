// A picture from one place to another, padded and converted tile by tile.
#pragma once

#include <array>

#include "stream/host.h"
#include "stream/image_converter.h"
#include "stream/pad_stream.h"

namespace scanpad {

struct ImageScratch {
  // First, since Borders looks for it there.
  PadScratch pad;
  PixelConverter::Scratch converter;
  // StreamImage leaves these alone, so its caller may keep `PixelFormat::constants` there.
  std::array<ChannelConstants, kMaxChannels> constants;
};

// `from` has dims [height, width, channels], and `padded` is the height and width of the result, which must
// not be empty. `config` has the amounts of those two axes, and a fill of the result's type: none, one
// element, or one for each channel.
void StreamImage(Host& host, const PadConfig& config, const PixelFormat& format, const Source& from,
                 DimsView padded, const Destination& to);

}  // namespace scanpad
