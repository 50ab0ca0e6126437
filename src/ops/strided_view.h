// A tensor read with other steps: the one copy behind Slice, Transpose and broadcasting.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/limits.h"
#include "core/tensor.h"

namespace scanpad {

struct StridedView {
  // The tensor as it is, which must not be empty.
  explicit StridedView(const Tensor& tensor);
  // The tensor broadcast to `dims`.
  static StridedView Broadcast(const Tensor& tensor, DimsView dims);

  // Writes the view, as one of `dims`, contiguously.
  void CopyTo(uint8_t* out, DimsView dims) const;

  const uint8_t* first;
  size_t element_bytes;
  // In bytes, for each axis.
  std::array<ptrdiff_t, kMaxRank> steps{};
};

}  // namespace scanpad
