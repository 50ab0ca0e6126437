// Elementwise work in tiles, so that broadcasting and narrow types need no kernels of their own.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/tensor.h"

namespace scanpad {

inline constexpr size_t kTileElements = 512;

// Room for a tile of the widest type.
struct alignas(16) TileRoom {
  std::array<uint8_t, kTileElements * 16> bytes;
};

// An input, broadcast to the result's dims and converted to the type that is computed in.
class TileReader {
 public:
  Status Open(const Tensor& input, DimsView result_dims, DType type);
  // Valid until the next call.
  const uint8_t* Read(size_t offset, size_t count);

 private:
  const uint8_t* elements_ = nullptr;
  DType stored_type_ = DType::kUnknown;
  DType type_ = DType::kUnknown;
  // The input's elements repeat after this many of the result's, each held for `hold_` of them.
  size_t period_ = 0;
  size_t hold_ = 1;
  size_t result_count_ = 0;
  Buffer expanded_;
  TileRoom broadcast_;
  TileRoom converted_;
};

// A result, converted from the type that is computed in.
class TileWriter {
 public:
  TileWriter(Tensor& result, DType type) : result_(result), type_(type) {}

  uint8_t* Room(size_t offset);
  void Commit(size_t offset, size_t count);

 private:
  Tensor& result_;
  DType type_;
  TileRoom room_;
};

}  // namespace scanpad
