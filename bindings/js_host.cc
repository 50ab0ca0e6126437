#include "js_host.h"

#include "core/memory.h"
#include "host_imports.h"

namespace scanpad {

// The standard containers abort if the memory cannot grow, which MemoryLimit::ChargeStructure makes rare.
// This replaces libc's abort, so that JavaScript gets the error "out-of-memory" and not a trap.
extern "C" void abort() { HostOutOfMemory(); }

namespace {

ByteRef RefInMailbox() {
  return {static_cast<uint32_t>(TheMailbox().array), static_cast<uintptr_t>(TheMailbox().offset)};
}

}  // namespace

JsHost::JsHost() {}  // NOLINT(modernize-use-equals-default): the lists need no clearing

void JsHost::Copy(ByteRef to, ByteRef from, size_t bytes, Loop loop) {
  CopyNested(to, from, bytes, loop, {});
}

void JsHost::CopyNested(ByteRef to, ByteRef from, size_t bytes, Loop inner, Loop outer) {
  // Entering a loop costs more than a few short runs, so a very short `inner` loop goes outside.
  if (inner.count < 8 && outer.count > inner.count) std::swap(inner, outer);
  HostCopy(to.array, to.offset, from.array, from.offset, bytes, inner.count, inner.to, inner.from,
           outer.count, outer.to, outer.from);
}

size_t JsHost::BreakEvenRowBytes() const { return HostBreakEvenRowBytes(); }

Status JsHost::Open(size_t index, DType type, DimsView dims, const uint8_t* finished, Destination& out) {
  TheMailbox().type = static_cast<double>(type);
  PostDims(dims);
  const int holds = HostOpen(index, finished);
  // JavaScript keeps the reason, and throws it once the call has unwound.
  if (holds < 0) return InvalidArgument("the result has nowhere to go");
  out = {RefInMailbox(), static_cast<Destination::Holds>(holds)};
  return {};
}

Workspace& JsHost::workspace() { return TheWorkspace(); }

Source JsHost::ReadTensor() {
  const Mailbox& mailbox = TheMailbox();
  const auto rank = static_cast<size_t>(mailbox.rank);
  for (size_t axis = 0; axis < rank; ++axis) dims_[axis] = static_cast<int64_t>(mailbox.dims[axis]);
  return {TypeOfCode(static_cast<int>(mailbox.type)), {dims_.data(), rank}, RefInMailbox()};
}

DimsView JsHost::ReadList(size_t count) {
  for (size_t i = 0; i < count; ++i) list_[i] = static_cast<int64_t>(TheMailbox().list[i]);
  return {list_.data(), count};
}

bool JsHost::ReadFeed(size_t index, Source& feed) {
  if (!HostFeed(index)) return false;
  feed = ReadTensor();
  return true;
}

void PostDims(DimsView dims) {
  Mailbox& mailbox = TheMailbox();
  mailbox.rank = static_cast<double>(dims.size());
  for (size_t axis = 0; axis < dims.size(); ++axis) mailbox.dims[axis] = static_cast<double>(dims[axis]);
}

std::string& ReplyText() {
  [[clang::no_destroy]] static std::string text;
  return text;
}

int Reply(const Status& status) {
  if (!status.ok()) {
    std::string().swap(ReplyText());
    AppendQuoted(ReplyText(), status.message(), true);
  }
  if (!ReplyText().empty()) {
    HostReply(ReplyText().data(), ReplyText().size());
    std::string().swap(ReplyText());
  }
  return static_cast<int>(status.code());
}

// Resets what a call left set when a JavaScript exception unwound it, since no destructor ran.
SCANPAD_EXPORT void recover() {
  MemoryLimit::Lift();
  std::string().swap(ReplyText());
}

}  // namespace scanpad
