// A tensor, or as much of one as is known.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/dims.h"
#include "core/dtype.h"
#include "core/memory.h"
#include "core/shared.h"
#include "core/status.h"

namespace scanpad {

// The elements of a string tensor are indices into a StringPool. Index 0 is the empty string.
using StringPool = std::vector<std::string>;

// While a model loads, any part may be unknown. While it runs, none is.
struct Tensor {
  DType type = DType::kUnknown;
  // Whether the rank is known. If not, `dims` is empty.
  bool ranked = false;
  // Whether some elements of this int64 tensor are symbolic dims.
  bool partial = false;
  Dims dims;
  // Row-major. Empty where the elements are unknown.
  Buffer buffer;

  SCANPAD_SHARED void SetDims(DimsView new_dims);
  // Sets `dims` to `rank` dims of unknown length.
  void SetRank(size_t rank);
  // Allocates `buffer` for `type` and `dims`.
  SCANPAD_SHARED Status Allocate();

  [[nodiscard]] size_t rank() const { return dims.size(); }
  // Whether the layout, which is the type and every dim, is known.
  [[nodiscard]] bool has_layout() const;
  [[nodiscard]] bool has_elements() const { return data() != nullptr && !partial; }

  // `count` and `bytes` are only for a tensor that has passed CheckSize.
  SCANPAD_SHARED [[nodiscard]] size_t count() const;
  [[nodiscard]] size_t bytes() const;

  [[nodiscard]] uint8_t* data() const { return buffer.data(); }
  template <class T>
  [[nodiscard]] T* elements() const {
    return reinterpret_cast<T*>(data());
  }
  // An element of an int32 or int64 tensor.
  [[nodiscard]] int64_t IndexAt(size_t i) const;
};

// Refuses a rank, dim or byte size past the limits. With an unknown dim, the byte size is not checked.
SCANPAD_SHARED Status CheckSize(DType type, DimsView dims);

}  // namespace scanpad
