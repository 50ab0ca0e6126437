// padImage as the package exports it.
#pragma once

#include <cstddef>

#include "host/host.h"
#include "image/resizer.h"
#include "image/yuv.h"
#include "pad/stream.h"

namespace scanpad {

// The channels of the result.
enum class ColourFormat : uint8_t { kUnchanged, kRgb, kBgr, kGray };

constexpr const char* NameOf(ColourFormat format) {
  switch (format) {
    case ColourFormat::kUnchanged: return "unchanged";
    case ColourFormat::kRgb: return "rgb";
    case ColourFormat::kBgr: return "bgr";
    case ColourFormat::kGray: return "gray";
  }
  Unreachable();
}

struct ImageOptions {
  // The number of elements from one row of the picture to the next, which is at least a whole row. 0 means
  // that the rows have no gap between them.
  int64_t stride = 0;
  // Whether the picture's pixels are BGR or BGRA. The result has red first unless `format` is kBgr.
  bool blue_first = false;
  // Unless null, the picture is YUV. It then counts as uint8 with 4 channels, and needs a `format`.
  const YuvLayout* yuv = nullptr;
  // Whether a picture of 1 or 2 channels counts as RGB, so that `background` can be a colour. It then needs a
  // `format`.
  bool gray_as_rgb = false;
  // Unless null, the part of the picture that is taken. It is not empty.
  const Rectangle* crop = nullptr;
  ColourFormat format = ColourFormat::kUnchanged;
  // The height and width to scale to, both at least 1. Empty if no resize is asked for.
  DimsView scaled;
  ResizeFilter filter = ResizeFilter::kPillowBilinear;
  PadMode mode = PadMode::kConstant;
  // Whether the channels come before the height and width, and whether a dim of 1 comes first.
  bool planar = false;
  bool batched = false;
  // The result's type.
  DType type = DType::kUnknown;
  // What is added to the scaled picture: top, left, bottom and right.
  DimsView pads;
  // The border, in one of two forms, or neither for zeros. `fill` is 1-D and of the result's type.
  // `background` is one pixel like the picture's, and is converted as the picture's pixels are. It also
  // fills the part of `crop` that lies outside the picture.
  const Source* fill = nullptr;
  const ByteRef* background = nullptr;
  // A list of ChannelConstants: none, one for all channels, or one for each channel of the result.
  ByteRef constants;
  size_t constants_count = 0;
};

// Checks its arguments, asks the host for room and streams the result into it. It allocates only for the
// buffers of RowSources. `stored` has dims [height, width, channels].
Status DirectImage(Host& host, const Source& stored, const ImageOptions& options);

}  // namespace scanpad
