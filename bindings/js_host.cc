#include "js_host.h"

#include <emscripten/em_js.h>

// clang-format off
EM_JS(void, host_copy, (uint32_t to, uintptr_t to_offset, uint32_t from, uintptr_t from_offset, size_t bytes,
                        size_t count, ptrdiff_t to_step, ptrdiff_t from_step), {
  Module.copy(to, to_offset >>> 0, from, from_offset >>> 0, bytes >>> 0, count >>> 0, to_step, from_step);
});
EM_JS(int, host_open, (size_t index, const void* finished), { return Module.open(index, finished >>> 0); });
EM_JS(int, host_feed, (size_t index), { return Module.feed(index); });
// clang-format on

namespace scanpad {
namespace {

Place PlaceInMailbox() {
  return {static_cast<uint32_t>(TheMailbox().array), static_cast<uintptr_t>(TheMailbox().offset)};
}

}  // namespace

Mailbox& TheMailbox() {
  static Mailbox mailbox;
  return mailbox;
}

void JsHost::Copy(Place to, Place from, size_t bytes, Loop loop) {
  host_copy(to.array, to.offset, from.array, from.offset, bytes, loop.count, loop.to, loop.from);
}

Status JsHost::Open(size_t index, DType type, DimsView dims, const uint8_t* finished, Destination& out) {
  Mailbox& mailbox = TheMailbox();
  mailbox.type = static_cast<double>(type);
  mailbox.rank = static_cast<double>(dims.size());
  for (size_t axis = 0; axis < dims.size(); ++axis) mailbox.dims[axis] = static_cast<double>(dims[axis]);
  const int holds = host_open(index, finished);
  // JavaScript keeps the reason, and throws it once the call has unwound.
  if (holds < 0) return InvalidArgument("the result has nowhere to go");
  out = {PlaceInMailbox(), static_cast<Destination::Holds>(holds)};
  return {};
}

Workspace& JsHost::workspace() {
  static Workspace workspace;
  return workspace;
}

bool JsHost::Find(size_t index, Source& feed) {
  if (host_feed(index) == 0) return false;
  feed = ReadTensor();
  return true;
}

Source JsHost::ReadTensor() {
  const Mailbox& mailbox = TheMailbox();
  const auto rank = static_cast<size_t>(mailbox.rank);
  for (size_t axis = 0; axis < rank; ++axis) dims_[axis] = static_cast<int64_t>(mailbox.dims[axis]);
  return {TypeOfCode(static_cast<int>(mailbox.type)), {dims_.data(), rank}, PlaceInMailbox()};
}

DimsView JsHost::ReadList(size_t count) {
  for (size_t i = 0; i < count; ++i) list_[i] = static_cast<int64_t>(TheMailbox().list[i]);
  return {list_.data(), count};
}

}  // namespace scanpad
