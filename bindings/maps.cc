// The module of toSourceImage.
#include "image/maps/direct.h"
#include "js_host.h"

namespace scanpad {

// The mailbox has the map. Its list has the members of an AxisPlacement for the rows, and then those for the
// columns. `value` is the number of one of the host's arrays, or 0.
SCANPAD_EXPORT int toSourceImage(MapFilter filter, uint32_t value) {
  JsHost host;
  const DimsView list = host.ReadList(12);
  const auto placement = [](DimsView axis) {
    return AxisPlacement{axis[0], axis[1], axis[2], axis[3], axis[4], axis[5]};
  };
  const ByteRef element{value, 0};
  return Reply(DirectMap(host, host.ReadTensor(),
                         {.down = placement(list.first(6)),
                          .across = placement(list.last(6)),
                          .filter = filter,
                          .value = value != 0 ? &element : nullptr}));
}

}  // namespace scanpad
