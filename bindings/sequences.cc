// The module of padSequences.
#include "js_host.h"
#include "sequences/direct.h"

namespace scanpad {

// The mailbox has the type and dims of the batch, and the ByteRef of a table with a Sequence for each row.
// `fill` is the number of a registered JavaScript array, or 0 if absent.
SCANPAD_EXPORT int padSequences(bool at_end, uint32_t fill, size_t fill_length, DType mask) {
  JsHost host;
  const Source batch = host.ReadTensor();
  const int64_t length = fill_length;
  const Source value{batch.type, {&length, 1}, {fill, 0}};
  return Reply(DirectSequences(host, batch.place,
                               {batch.type, batch.dims, at_end, fill != 0 ? &value : nullptr, mask}));
}

}  // namespace scanpad
