// JavaScript's side of a call. js/core/call.ts and js/core/transfer.ts are its counterparts.
#pragma once

#include <array>

#include "core/limits.h"
#include "graph/execute.h"
#include "stream/host.h"

namespace scanpad {

// Numbers that would cost an allocation to pass through Embind. JavaScript sees a Float64Array.
struct Mailbox {
  // One tensor.
  double type;
  double array;
  double offset;
  double rank;
  std::array<double, kMaxRank> dims;
  // The axes of a call, and after them its pads.
  std::array<double, 3 * kMaxRank> list;
};

Mailbox& TheMailbox();

class JsHost final : public Host, public Feeds {
 public:
  void Copy(Place to, Place from, size_t bytes, Loop loop) override;
  Status Open(size_t index, DType type, DimsView dims, const uint8_t* finished, Destination& out) override;
  Workspace& workspace() override;
  bool Find(size_t index, Source& feed) override;

  // These read the mailbox. The views are valid until the next call of the same one.
  Source ReadTensor();
  DimsView ReadList(size_t count);

 private:
  std::array<int64_t, kMaxRank> dims_;
  std::array<int64_t, 3 * kMaxRank> list_;
};

}  // namespace scanpad
