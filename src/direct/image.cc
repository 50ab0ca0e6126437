#include "direct/image.h"

#include <algorithm>
#include <array>

#include "direct/pad.h"
#include "direct/wider_types.h"
#include "stream/image_stream.h"
#include "stream/transfer.h"

namespace scanpad {
namespace {

Status CheckImageTypes(DType input, const ImageOptions& options) {
  if (!Has(types::kComputable, input))
    return InvalidArgument("the image is {}, and must be {}", input, NamesOf(types::kComputable));
  if (options.constants_count > 0 && !Has(types::kFloats, options.type)) {
    return InvalidArgument("the result would be {}, but scale, mean and std need the option type to be {}",
                           options.type, NamesOf(types::kFloats));
  }
  const TypeSet allowed = SetOf(input) | WiderTypes(input) | types::kFloats;
  if (Has(allowed, options.type)) return {};
  return InvalidArgument("type is {}, but for an image of {} it must be {}", options.type, input,
                         NamesOf(allowed));
}

Status CheckChannels(int64_t channels, const ImageOptions& options) {
  if (channels > int64_t{kMaxChannels})
    return InvalidArgument("the image has {} channels, and the limit is {}", channels, kMaxChannels);
  if (!options.colours || channels == 3 || channels == 4) return {};
  return InvalidArgument("format takes RGB or RGBA pixels, of 3 or 4 channels, but the image has {}",
                         channels);
}

}  // namespace

Status DirectImage(Host& host, const Source& image, const ImageOptions& options) {
  SCANPAD_TRY(CheckImageTypes(image.type, options));
  SCANPAD_TRY(CheckChannels(image.dims[2], options));
  SCANPAD_TRY(CheckSize(image.type, image.dims));
  constexpr std::array<int64_t, 2> kAxes = {0, 1};
  PadPlan plan;
  SCANPAD_TRY(PlanPad({image, options.mode, kAxes, options.pads}, plan));

  auto& scratch = host.workspace().As<ImageScratch>();
  const int64_t channels = options.colours ? 3 : image.dims[2];
  const PixelFormat format{.from = image.type,
                           .to = options.type,
                           .from_channels = static_cast<size_t>(image.dims[2]),
                           .channels = static_cast<size_t>(channels),
                           .reversed = options.reversed,
                           .planar = options.planar,
                           .constants = options.constants_count == 0 ? nullptr : scratch.constants.data()};
  const DimsView padded = plan.dims();
  const std::array<int64_t, 4> batched = format.planar
                                             ? std::array<int64_t, 4>{1, channels, padded[0], padded[1]}
                                             : std::array<int64_t, 4>{1, padded[0], padded[1], channels};
  const DimsView dims = DimsView(batched).last(options.batched ? 4 : 3);
  SCANPAD_TRY(CheckSize(options.type, dims));

  PadConfig config{.mode = options.mode, .amounts = plan.amounts(), .fill = {}};
  Tensor large_fill;
  if (options.fill != nullptr) {
    const int64_t length = options.fill->dims[0];
    if (length != 1 && length != channels) {
      return InvalidArgument("value has {} elements, and must have one, or one for each of the {} channels",
                             length, channels);
    }
    SCANPAD_TRY(FetchFill(host, *options.fill, large_fill, config.fill));
  }
  Transfer(host, ByteRef::At(scratch.constants.data()), options.constants,
           options.constants_count * sizeof(ChannelConstants));
  if (options.constants_count == 1)
    std::fill_n(scratch.constants.begin(), format.channels, scratch.constants[0]);

  Destination to;
  SCANPAD_TRY(host.Open(0, options.type, dims, nullptr, to));
  if (CountOf(dims) == 0) return {};
  if (format.in_order() && !format.computes()) {
    StreamPad(host, config, image, padded, to);
  } else {
    StreamImage(host, config, format, image, padded, to);
  }
  return {};
}

}  // namespace scanpad
