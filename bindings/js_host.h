// JavaScript's side of a call. js/core/runtime/call-context.ts is its counterpart.
#pragma once

#include <array>
#include <string>

#include "abi.h"
#include "core/shared.h"
#include "host/host.h"

namespace scanpad {

// There is one mailbox and one workspace. The module `base` owns them, and all modules use them.
Mailbox& TheMailbox();
Workspace& TheWorkspace();

class JsHost final : public Host {
 public:
  // Not inline, so that side modules need no copy of its vtable.
  SCANPAD_SHARED JsHost();

  void Copy(ByteRef to, ByteRef from, size_t bytes, Loop loop) override;
  void CopyNested(ByteRef to, ByteRef from, size_t bytes, Loop inner, Loop outer) override;
  [[nodiscard]] size_t BreakEvenRowBytes() const override;
  Status Open(size_t index, DType type, DimsView dims, const uint8_t* finished, Destination& out) override;
  SCANPAD_SHARED Workspace& workspace() override;

  // ReadTensor gives the mailbox's tensor, and ReadList the first `count` entries of its list. Each result is
  // valid until that method is called again.
  SCANPAD_SHARED Source ReadTensor();
  SCANPAD_SHARED DimsView ReadList(size_t count);
  // ReadTensor for a model's feed, if JavaScript has it.
  bool ReadFeed(size_t index, Source& feed);

 private:
  std::array<int64_t, kMaxRank> dims_;
  std::array<int64_t, 3 * kMaxRank> list_;
};

// Puts dims in the mailbox, as those of its tensor.
SCANPAD_SHARED void PostDims(DimsView dims);

// Where a call builds the ASCII JSON that it answers with.
std::string& ReplyText();

// Hands ReplyText, or else the message of a failed `status`, to JavaScript. Gives the status's Code, which
// is what every export that can fail returns.
SCANPAD_SHARED int Reply(const Status& status);

}  // namespace scanpad
