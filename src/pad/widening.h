// Padding into a wider type than the input's.
#pragma once

#include "host/host.h"

namespace scanpad {

// A host with one more array: the input as it would be in another type, converted as it is read.
class WideningHost final : public Host {
 public:
  WideningHost(Host& host, const Source& input, DType type) : host_(host), input_(input), type_(type) {}

  [[nodiscard]] Source widened() const { return {type_, input_.dims, {kWidened, 0}}; }

  void Copy(ByteRef to, ByteRef from, size_t bytes, Loop loop) override;
  Status Open(size_t index, DType type, DimsView dims, const uint8_t* finished, Destination& out) override {
    return host_.Open(index, type, dims, finished, out);
  }
  Workspace& workspace() override { return host_.workspace(); }

 private:
  static constexpr uint32_t kWidened = UINT32_MAX;

  // Converts `bytes` of the widened input, from `offset` on. They must fit a window.
  void CopyPiece(ByteRef to, size_t offset, size_t bytes);

  Host& host_;
  Source input_;
  DType type_;
};

}  // namespace scanpad
