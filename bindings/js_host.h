// JavaScript's side of a call. js/core/call-context.ts is its counterpart.
#pragma once

#include <array>
#include <string>

#include "abi.h"
#include "stream/host.h"

namespace scanpad {

Mailbox& TheMailbox();

class JsHost final : public Host {
 public:
  // Not inline, so that only `base` has the table of its methods.
  JsHost();

  void Copy(ByteRef to, ByteRef from, size_t bytes, Loop loop) override;
  void CopyNested(ByteRef to, ByteRef from, size_t bytes, Loop inner, Loop outer) override;
  [[nodiscard]] size_t BreakEvenRowBytes() const override;
  Status Open(size_t index, DType type, DimsView dims, const uint8_t* finished, Destination& out) override;
  Workspace& workspace() override;

  // These read the mailbox. The views are valid until the next call of the same one.
  Source ReadTensor();
  DimsView ReadList(size_t count);
  // ReadTensor for a model's feed, if JavaScript has it.
  bool ReadFeed(size_t index, Source& feed);

 private:
  std::array<int64_t, kMaxRank> dims_;
  std::array<int64_t, 3 * kMaxRank> list_;
};

// Puts dims in the mailbox, as those of its tensor.
void PostDims(DimsView dims);

// The ASCII JSON that the latest call left for JavaScript, which takes it at once.
std::string& ReplyText();

// What a function that can fail returns: its Code. A failure's message becomes the reply text.
int Reply(const Status& status);

}  // namespace scanpad
