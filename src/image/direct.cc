#include "image/direct.h"

#include <algorithm>
#include <array>
#include <optional>

#include "core/wider_types.h"
#include "host/transfer.h"
#include "image/kernels/colour.h"
#include "image/stream.h"
#include "pad/direct.h"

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

int64_t ResultChannels(const Source& image, ColourFormat format) {
  if (format == ColourFormat::kUnchanged) return image.dims[2];
  return format == ColourFormat::kGray ? 1 : 3;
}

// Whether gray has to be computed from colours, and is not just a channel of the picture.
bool MixesGray(const Source& image, ColourFormat format) {
  return format == ColourFormat::kGray && image.dims[2] >= 3;
}

Status CheckChannels(const Source& image, ColourFormat format) {
  const int64_t channels = image.dims[2];
  if (channels > int64_t{kMaxChannels})
    return InvalidArgument("the image has {} channels, and the limit is {}", channels, kMaxChannels);
  if (format != ColourFormat::kUnchanged && (channels < 1 || channels > 4)) {
    return InvalidArgument(
        "format takes gray or RGB pixels, with or without alpha, of 1 to 4 channels, but the image has {}",
        channels);
  }
  if (!MixesGray(image, format) || image.type == DType::kUint8) return {};
  return InvalidArgument(R"(format "gray" takes 8-bit colours (uint8), but the image is {})", image.type);
}

// The dims of the picture after `options.crop`.
std::array<int64_t, 3> CroppedDims(const Source& image, const ImageOptions& options) {
  if (options.crop == nullptr) return {image.dims[0], image.dims[1], image.dims[2]};
  return {options.crop->height, options.crop->width, image.dims[2]};
}

// A crop may be far larger than the picture, and a resize reads all of it. So it has the limit of a tensor.
Status CheckCrop(const Source& image, const ImageOptions& options) {
  if (CheckSize(image.type, CroppedDims(image, options)).ok()) return {};
  return InvalidArgument("crop is {} x {}, and the limit on its pixels is {} bytes", options.crop->width,
                         options.crop->height, kMaxTensorBytes);
}

Status CheckResize(const Source& image, const ImageOptions& options) {
  const auto cropped = CroppedDims(image, options);
  const int64_t height = cropped[0];
  const int64_t width = cropped[1];
  const int64_t channels = ResultChannels(image, options.format);
  if (image.type != DType::kUint8)
    return InvalidArgument("only an 8-bit image (uint8) can be resized, but this one is {}", image.type);
  if (channels != 1 && channels != 3 && channels != 4) {
    return InvalidArgument("only 1, 3 or 4 channels can be resized, but the image has {}{}", channels,
                           channels == 2 ? "; if they are gray and alpha, give a format" : "");
  }
  if (std::max(height, width) > kMaxResizeInputSide) {
    return InvalidArgument("{} is {} x {}, and the limit for resizing is {} pixels a side",
                           options.crop == nullptr ? "the image" : "crop", width, height,
                           kMaxResizeInputSide);
  }
  const int64_t max_side =
      options.filter == ResizeFilter::kPillowNearest ? kMaxPillowNearestSide : kMaxScaledSide;
  if (std::max(options.scaled[0], options.scaled[1]) <= max_side) return {};
  return InvalidArgument("the image would be scaled to {} x {}, and the limit for {} is {} pixels a side",
                         options.scaled[1], options.scaled[0], NameOf(options.filter), max_side);
}

Status CheckImage(const Source& stored, const Source& image, const ImageOptions& options) {
  SCANPAD_TRY(CheckImageTypes(image.type, options));
  SCANPAD_TRY(CheckChannels(image, options.format));
  if (!options.scaled.empty()) SCANPAD_TRY(CheckResize(image, options));
  SCANPAD_TRY(CheckSize(stored.type, stored.dims));
  if (options.crop != nullptr) SCANPAD_TRY(CheckCrop(image, options));
  return CheckSize(image.type, std::array{image.dims[0], options.stride});
}

// How pixels of `from_channels` become the result's. `constants` is where the normalisation is kept.
PixelFormat FormatOf(const Source& image, const ImageOptions& options, size_t from_channels,
                     const ChannelConstants* constants) {
  return {.from = image.type,
          .to = options.type,
          .from_channels = from_channels,
          .channels = static_cast<size_t>(ResultChannels(image, options.format)),
          .reversed = options.format != ColourFormat::kGray &&
                      options.blue_first != (options.format == ColourFormat::kBgr),
          .planar = options.planar,
          .constants = options.constants_count == 0 ? nullptr : constants};
}

void FetchConstants(Host& host, const ImageOptions& options, size_t channels, ChannelConstants* constants) {
  Transfer(host, ByteRef::At(constants), options.constants,
           options.constants_count * sizeof(ChannelConstants));
  if (options.constants_count == 1) std::fill_n(constants, channels, constants[0]);
}

// The fill that `options.background` becomes, in PadScratch::fill. The constants must have been fetched.
std::span<const uint8_t> ConvertBackground(Host& host, const Source& image, const ImageOptions& options) {
  auto& scratch = host.workspace().As<ImageScratch>();
  PixelFormat format = FormatOf(image, options, static_cast<size_t>(image.dims[2]), scratch.constants.data());
  format.planar = false;
  uint8_t* pixel = scratch.pad.input.data();
  Transfer(host, ByteRef::At(pixel), *options.background, format.in_bytes());
  if (MixesGray(image, options.format)) {
    ToGray(pixel, format.from_channels, options.blue_first, 1, scratch.pad.result.data());
    pixel = scratch.pad.result.data();
    format.from_channels = 1;
  }
  PixelConverter(format, 1, scratch.converter).Run(0, scratch.pad.fill.data(), pixel, 1, {});
  return {scratch.pad.fill.data(), format.out_bytes()};
}

Status FetchValue(Host& host, const Source& value, int64_t channels, std::span<const uint8_t>& fill) {
  if (value.dims[0] != 1 && value.dims[0] != channels) {
    return InvalidArgument("value has {} elements, and must have one, or one for each of the {} channels",
                           value.dims[0], channels);
  }
  // A pixel fits a window, so FetchFill leaves `large` empty.
  Tensor large;
  return FetchFill(host, value, large, fill);
}

IndexRange KeptRange(PadAmounts amounts, int64_t length) {
  return {static_cast<size_t>(-std::min<int64_t>(amounts.before, 0)),
          static_cast<size_t>(amounts.Kept(length))};
}

PictureSize SizeOfPicture(DimsView dims) {
  return {static_cast<size_t>(dims[0]), static_cast<size_t>(dims[1])};
}

// The RowSources between the caller's picture and the pad.
class Chain {
 public:
  // `image` is the picture that `stored` is read as, and `scaled` is the size that is to be padded.
  Chain(Host& host, StoredRows& stored, const Source& image, const ImageOptions& options, PictureSize scaled)
      : stored_(stored) {
    if (options.gray_as_rgb) last_ = &colours_.emplace(stored_, SizeOf(image.type));
    if (options.yuv != nullptr) last_ = &yuv_.emplace(host, image.place, *options.yuv);
    if (options.crop != nullptr)
      last_ = &cropped_.emplace(host, *last_, SizeOfPicture(image.dims), *options.crop, options.background);
    const PictureSize size = SizeOfPicture(CroppedDims(image, options));
    if (scaled == size && !MixesGray(image, options.format)) return;
    const auto channels = static_cast<size_t>(image.dims[2] < 3 ? 1 : ResultChannels(image, options.format));
    last_ = &resizer_.emplace(*last_, ResizeJob{size, scaled, options.filter, channels, options.blue_first})
                 .rows();
  }

  // The last source, or null if the picture is padded as it is stored.
  [[nodiscard]] RowSource* computed() const { return last_ == &stored_ ? nullptr : last_; }

 private:
  StoredRows& stored_;
  std::optional<ColourRows> colours_;
  std::optional<YuvRows> yuv_;
  std::optional<CroppedRows> cropped_;
  std::optional<Resizer> resizer_;
  RowSource* last_ = &stored_;
};

}  // namespace

Status DirectImage(Host& host, const Source& stored, const ImageOptions& options) {
  const std::array<int64_t, 3> as_read = {stored.dims[0], stored.dims[1],
                                          options.gray_as_rgb ? 3 : stored.dims[2]};
  const Source image{stored.type, as_read, stored.place};
  SCANPAD_TRY(CheckImage(stored, image, options));
  const auto cropped = CroppedDims(image, options);
  const DimsView size = options.scaled.empty() ? DimsView(cropped) : options.scaled;
  const std::array<int64_t, 3> scaled = {size[0], size[1], image.dims[2]};
  constexpr std::array<int64_t, 2> kAxes = {0, 1};
  PadPlan plan;
  SCANPAD_TRY(PlanPad({{image.type, scaled, image.place}, options.mode, kAxes, options.pads}, plan));

  const int64_t channels = ResultChannels(image, options.format);
  const DimsView padded = plan.dims();
  const std::array<int64_t, 4> batched = options.planar
                                             ? std::array<int64_t, 4>{1, channels, padded[0], padded[1]}
                                             : std::array<int64_t, 4>{1, padded[0], padded[1], channels};
  const DimsView dims = DimsView(batched).last(options.batched ? 4 : 3);
  SCANPAD_TRY(CheckSize(options.type, dims));

  ChannelConstants* const constants = host.workspace().As<ImageScratch>().constants.data();
  FetchConstants(host, options, static_cast<size_t>(channels), constants);
  PadConfig config{.mode = options.mode, .amounts = plan.amounts(), .fill = {}};
  if (options.fill != nullptr) SCANPAD_TRY(FetchValue(host, *options.fill, channels, config.fill));
  if (options.background != nullptr) config.fill = ConvertBackground(host, image, options);

  auto from_channels = static_cast<size_t>(stored.dims[2]);
  const size_t row_length = static_cast<size_t>(image.dims[1]) * from_channels;
  const size_t stride = std::max(static_cast<size_t>(options.stride), row_length);
  const size_t stride_bytes = stride * SizeOf(image.type);
  StoredRows stored_rows(host, stored.place, from_channels * SizeOf(image.type), stride_bytes);
  Chain chain(host, stored_rows, image, options, SizeOfPicture(scaled));
  const ImageInput input{scaled[0], scaled[1], image.place, stride_bytes, chain.computed()};
  if (input.computed != nullptr) {
    from_channels = input.computed->pixel_bytes() / SizeOf(image.type);
    const IndexRange rows = KeptRange(config.amounts[0], scaled[0]);
    const IndexRange columns = KeptRange(config.amounts[1], scaled[1]);
    if (rows.count > 0 && columns.count > 0) SCANPAD_TRY(input.computed->Prepare(rows, columns));
  }

  Destination to;
  SCANPAD_TRY(host.Open(0, options.type, dims, nullptr, to));
  if (CountOf(dims) == 0) return {};
  const PixelFormat format = FormatOf(image, options, from_channels, constants);
  if (input.computed == nullptr && stride == row_length && format.is_copy()) {
    StreamPad(host, config, image, padded, to);
  } else {
    StreamImage(host, config, format, input, padded, to);
  }
  return {};
}

}  // namespace scanpad
