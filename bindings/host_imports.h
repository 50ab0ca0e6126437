// The functions of JavaScript's that the wasm calls. `HOST` in js/core/runtime/runtime.ts implements them.
// The build takes their names from here, both for Emscripten's linker and for the type of `HOST`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "abi.h"

namespace scanpad {

// Host::CopyNested, with each ByteRef and Loop passed as its separate members.
SCANPAD_IMPORT(hostCopy)
void HostCopy(uint32_t to, uintptr_t to_offset, uint32_t from, uintptr_t from_offset, size_t bytes,
              size_t count, ptrdiff_t to_step, ptrdiff_t from_step, size_t rows, ptrdiff_t to_row_step,
              ptrdiff_t from_row_step);
SCANPAD_IMPORT(hostBreakEvenRowBytes) size_t HostBreakEvenRowBytes();
// Finds room for the result whose type and dims are in the mailbox, and leaves its ByteRef there. Gives a
// Destination::Holds, or -1 if the result has nowhere to go.
SCANPAD_IMPORT(hostOpen) int HostOpen(size_t index, const void* finished);
// Puts a model's feed in the mailbox. Gives false if the caller passed none for that input.
SCANPAD_IMPORT(hostFeed) bool HostFeed(size_t index);
SCANPAD_IMPORT(hostReply) void HostReply(const char* json, size_t length);
// Says that the memory has grown, which detaches JavaScript's views of it.
SCANPAD_IMPORT(hostGrew) void HostGrew();
// Throws the error "out-of-memory".
SCANPAD_IMPORT(hostOutOfMemory) void HostOutOfMemory [[noreturn]] ();

}  // namespace scanpad
