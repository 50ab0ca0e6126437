// Pads and converts a picture tile by tile. The input and the result may each be in wasm memory or in a
// host's array.
#pragma once

#include <array>
#include <cstddef>

#include "host/host.h"
#include "image/converter.h"
#include "image/rows.h"
#include "pad/stream.h"

namespace scanpad {

struct ImageScratch {
  PadScratch pad;
  PixelConverter::Scratch converter;
  // StreamImage leaves these alone, so its caller may keep `PixelFormat::constants` there.
  std::array<ChannelConstants, kMaxChannels> constants;
};
static_assert(offsetof(ImageScratch, pad) == 0, "Borders and FetchFill read the workspace as a PadScratch");
static_assert(kMaxChannels * sizeof(double) <= kWindowBytes, "a window must hold a whole pixel");
static_assert(RowSource::RowStep(4 * RowSource::kMaxStripColumns) <= kWindowBytes,
              "a window must hold a strip");

// The picture to pad.
struct ImageInput {
  int64_t height;
  int64_t width;
  // Its pixels are at `place`, in rows that are `stride` bytes apart, unless `computed` makes them.
  ByteRef place;
  size_t stride;
  // Unless null, its Prepare has been called for the rows and columns that the pad keeps.
  RowSource* computed;
};

// `padded` is the height and width of the result, which must not be empty. `config` has the amounts of those
// two axes, and a fill of the result's type: none, one element, or one for each channel.
void StreamImage(Host& host, const PadConfig& config, const PixelFormat& format, const ImageInput& from,
                 DimsView padded, const Destination& to);

}  // namespace scanpad
