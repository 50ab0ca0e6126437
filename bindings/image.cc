// The module of padImage.
#include "image/direct.h"
#include "js_host.h"

namespace scanpad {

// The mailbox has the image. Its list has the four pads, the scaled height and width (0 for no resize) and
// the stride. `fill`, `background` and `constants` are numbers of the host's arrays, or 0.
SCANPAD_EXPORT int padImage(ColourFormat format, ResizeFilter filter, PadMode mode, bool planar, bool batched,
                            DType type, uint32_t fill, size_t fill_length, uint32_t background,
                            uint32_t constants, size_t constants_count) {
  JsHost host;
  const DimsView list = host.ReadList(7);
  const int64_t length = fill_length;
  const Source value{type, {&length, 1}, {fill, 0}};
  const ByteRef pixel{background, 0};
  return Reply(DirectImage(host, host.ReadTensor(),
                           {.stride = list[6],
                            .format = format,
                            .scaled = list.subspan(4, list[4] == 0 ? 0 : 2),
                            .filter = filter,
                            .mode = mode,
                            .planar = planar,
                            .batched = batched,
                            .type = type,
                            .pads = list.first(4),
                            .fill = fill != 0 ? &value : nullptr,
                            .background = background != 0 ? &pixel : nullptr,
                            .constants = {constants, 0},
                            .constants_count = constants_count}));
}

}  // namespace scanpad
