#include "scan/scratch.h"

#include "kernels/convert.h"

namespace scanpad {

const uint8_t* LoadElements(Host& host, const Source& source, size_t first, size_t count, DType type,
                            void* room) {
  const size_t element_bytes = SizeOf(source.type);
  const bool converts = !SameBits(source.type, type);
  ByteRef from = source.place + first * element_bytes;
  if (!from.in_wasm()) {
    const ByteRef staged = ByteRef::At(converts ? host.workspace().As<ScanScratch>().narrow.data() : room);
    host.Copy(staged, from, count * element_bytes, {});
    from = staged;
  }
  if (!converts) return from.pointer();
  Convert(source.type, type, from.pointer(), room, count);
  return static_cast<const uint8_t*>(room);
}

}  // namespace scanpad
