// The module that owns the memory, and has the allocator, the mailbox and the workspace that all modules
// share.
#include <malloc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "core/memory.h"
#include "host_imports.h"
#include "js_host.h"
#include "kernels/convert.h"

namespace scanpad {

// What malloc calls for more memory. Each growth detaches JavaScript's views and may start its garbage
// collector, so this grows the memory by a fifth, up to kMaxSparePages, even if less is needed. If that
// fails, it tries smaller amounts.
extern "C" int __wrap_emscripten_resize_heap(size_t bytes) {  // NOLINT: the linker fixes the name
  constexpr size_t kPageBytes = 65536;
  constexpr size_t kMaxSparePages = 1536;
  const size_t pages = __builtin_wasm_memory_size(0);
  const size_t needed = (bytes - 1) / kPageBytes + 1 - pages;
  for (size_t spare = std::min(pages / 5, kMaxSparePages);; spare /= 2) {
    if (__builtin_wasm_memory_grow(0, std::max(needed, spare)) != SIZE_MAX) break;
    if (spare <= needed) return 0;
  }
  HostGrew();
  return 1;
}

Mailbox& TheMailbox() {
  static Mailbox mailbox;
  return mailbox;
}

// No code of the caller's runs during a call, so calls cannot nest, and one workspace serves them all.
Workspace& TheWorkspace() {
  static Workspace workspace;
  return workspace;
}

SCANPAD_EXPORT Mailbox* mailbox() { return &TheMailbox(); }
SCANPAD_EXPORT Workspace* workspace() { return &TheWorkspace(); }

SCANPAD_EXPORT void* allocate(size_t bytes, size_t alignment) { return memalign(alignment, bytes); }
SCANPAD_EXPORT void deallocate(void* memory) { std::free(memory); }
SCANPAD_EXPORT size_t usedBytes() { return mallinfo().uordblks; }

// Zeroed room for a side module's variables, or null. It is not on the heap, because growing the memory would
// detach the view of a resident tensor that the module's first call was given.
SCANPAD_EXPORT void* reserveStatic(size_t bytes, size_t alignment) {
  static std::array<uint8_t, size_t{128} << 10> area;
  static size_t left = area.size();
  void* start = area.data() + (area.size() - left);
  if (std::align(alignment, bytes, start, left) == nullptr) return nullptr;
  left -= bytes;
  return start;
}

SCANPAD_EXPORT void convert(DType from, DType to, const void* in, void* out, size_t count) {
  Convert(from, to, in, out, count);
}

// A Buffer holds the bytes of a resident tensor, which is one that stays in wasm memory between calls.
SCANPAD_EXPORT Buffer* newBuffer() { return new Buffer(); }
SCANPAD_EXPORT int allocateBuffer(Buffer* buffer, size_t bytes) {
  return Reply(Buffer::Allocate(bytes, *buffer));
}
SCANPAD_EXPORT uint8_t* bufferAddress(const Buffer* buffer) { return buffer->data(); }
SCANPAD_EXPORT void freeBuffer(Buffer* buffer) { delete buffer; }

}  // namespace scanpad
