// The module of padImage.
#include "image/direct.h"
#include "js_host.h"

namespace scanpad {

namespace {

// The mailbox's list, as js/image/pad-image.ts writes it.
class ImageList {
 public:
  explicit ImageList(JsHost& host) : list_(host.ReadList(kLength)) {}

  // Top, left, bottom and right.
  [[nodiscard]] DimsView pads() const { return list_.first(4); }
  // The height and width, which are 0 for no resize.
  [[nodiscard]] DimsView scaled() const { return list_.subspan(4, list_[4] == 0 ? 0 : 2); }
  // It is empty for no crop.
  [[nodiscard]] Rectangle crop() const { return {list_[6], list_[7], list_[8], list_[9]}; }
  // The rows of the pixels, in elements. YUV has three: those of y, u and v.
  [[nodiscard]] SampleRows rows(size_t index) const {
    return {static_cast<size_t>(list_[10 + 2 * index]), static_cast<size_t>(list_[11 + 2 * index])};
  }

 private:
  static constexpr size_t kLength = 16;

  DimsView list_;
};

}  // namespace

// The mailbox has the image and an ImageList. `chroma_planes` is 0 unless the image is YUV. `fill`,
// `background` and `constants` are numbers of the host's arrays, or 0.
SCANPAD_EXPORT int padImage(bool blue_first, bool gray_as_rgb, uint32_t chroma_planes, bool bt709,
                            bool full_range, ColourFormat format, ResizeFilter filter, PadMode mode,
                            bool planar, bool batched, DType type, uint32_t fill, size_t fill_length,
                            uint32_t background, uint32_t constants, size_t constants_count) {
  JsHost host;
  const ImageList list(host);
  const Rectangle crop = list.crop();
  const YuvLayout yuv{list.rows(0), list.rows(1), list.rows(2), chroma_planes == 1, bt709, full_range};
  Source image = host.ReadTensor();
  if (chroma_planes == 0) image.place = image.place + list.rows(0).offset * SizeOf(image.type);
  const int64_t length = fill_length;
  const Source value{type, {&length, 1}, {fill, 0}};
  const ByteRef pixel{background, 0};
  return Reply(DirectImage(host, image,
                           {.stride = list.rows(0).stride,
                            .blue_first = blue_first,
                            .yuv = chroma_planes != 0 ? &yuv : nullptr,
                            .gray_as_rgb = gray_as_rgb,
                            .crop = crop.height != 0 ? &crop : nullptr,
                            .format = format,
                            .scaled = list.scaled(),
                            .filter = filter,
                            .mode = mode,
                            .planar = planar,
                            .batched = batched,
                            .type = type,
                            .pads = list.pads(),
                            .fill = fill != 0 ? &value : nullptr,
                            .background = background != 0 ? &pixel : nullptr,
                            .constants = {constants, 0},
                            .constants_count = constants_count}));
}

}  // namespace scanpad
