// The module of padImage.
#include "direct/image.h"

#include "js_host.h"

namespace scanpad {

// The mailbox has the image and its four pads. `fill` and `constants` are numbers of the host's arrays, or 0.
extern "C" int padImage(PadMode mode, bool colours, bool reversed, bool planar, bool batched, DType type,
                        uint32_t fill, size_t fill_length, uint32_t constants, size_t constants_count) {
  JsHost host;
  const int64_t length = fill_length;
  const Source value{type, {&length, 1}, {fill, 0}};
  return Reply(DirectImage(host, host.ReadTensor(),
                           {mode,
                            colours,
                            reversed,
                            planar,
                            batched,
                            type,
                            host.ReadList(4),
                            fill != 0 ? &value : nullptr,
                            {constants, 0},
                            constants_count}));
}

}  // namespace scanpad
