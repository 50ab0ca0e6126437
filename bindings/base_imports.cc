// What `engine` and `rewrite` take from `base`: its allocator, mailbox and workspace.
#include <cerrno>
#include <cstddef>

#include "js_host.h"

SCANPAD_IMPORT(allocate) void* BaseAllocate(size_t bytes, size_t alignment);
SCANPAD_IMPORT(deallocate) void BaseDeallocate(void* memory);
SCANPAD_IMPORT(mailbox) scanpad::Mailbox* BaseMailbox();
SCANPAD_IMPORT(workspace) scanpad::Workspace* BaseWorkspace();

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved ones
extern "C" void* malloc(size_t bytes) { return BaseAllocate(bytes, alignof(std::max_align_t)); }
extern "C" void free(void* memory) { BaseDeallocate(memory); }
extern "C" int posix_memalign(void** memory, size_t alignment, size_t bytes) {
  *memory = BaseAllocate(bytes, alignment);
  return *memory != nullptr ? 0 : ENOMEM;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace scanpad {

Mailbox& TheMailbox() {
  static Mailbox* const mailbox = BaseMailbox();
  return *mailbox;
}

Workspace& TheWorkspace() {
  static Workspace* const workspace = BaseWorkspace();
  return *workspace;
}

}  // namespace scanpad
