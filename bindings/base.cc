// The module that owns the memory, and has what the others share.
#include <malloc.h>

#include <algorithm>

#include "core/memory.h"
#include "js_host.h"

namespace scanpad {

SCANPAD_IMPORT(grew) void HostGrew();

// What malloc calls for more memory. Each growth detaches JavaScript's views and may start its garbage
// collector, so this takes a fifth more than it must, if it can.
extern "C" int __wrap_emscripten_resize_heap(size_t bytes) {  // NOLINT: the linker fixes the name
  constexpr size_t kPageBytes = 65536;
  constexpr size_t kMostSparePages = 1536;
  const size_t pages = __builtin_wasm_memory_size(0);
  const size_t needed = (bytes - 1) / kPageBytes + 1 - pages;
  for (size_t spare = std::min(pages / 5, kMostSparePages);; spare /= 2) {
    if (__builtin_wasm_memory_grow(0, std::max(needed, spare)) != SIZE_MAX) break;
    if (spare <= needed) return 0;
  }
  HostGrew();
  return 1;
}

SCANPAD_EXPORT(mailbox) Mailbox* MailboxAddress() { return &TheMailbox(); }
SCANPAD_EXPORT(workspace) Workspace* WorkspaceAddress() { return &JsHost().workspace(); }
SCANPAD_EXPORT(usedBytes) size_t UsedBytes() { return mallinfo().uordblks; }

SCANPAD_EXPORT(replyAddress) const char* ReplyAddress() { return ReplyText().data(); }
SCANPAD_EXPORT(replyLength) size_t ReplyLength() { return ReplyText().size(); }
SCANPAD_EXPORT(dropReply) void DropReply() { std::string().swap(ReplyText()); }

// Resets what a call that was unwound by an exception left set.
SCANPAD_EXPORT(recover) void Recover() {
  MemoryLimit::Lift();
  DropReply();
}

// The bytes of a resident tensor.
SCANPAD_EXPORT(newBuffer) Buffer* NewBuffer() { return new Buffer(); }
SCANPAD_EXPORT(allocateBuffer) int AllocateBuffer(Buffer* buffer, size_t bytes) {
  return Reply(Buffer::Allocate(bytes, *buffer));
}
SCANPAD_EXPORT(bufferAddress) uint8_t* BufferAddress(const Buffer* buffer) { return buffer->data(); }
SCANPAD_EXPORT(freeBuffer) void FreeBuffer(Buffer* buffer) { delete buffer; }

}  // namespace scanpad
