// Where the elements of an external tensor are.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/tensor.h"
#include "onnx/proto.h"

namespace scanpad {

struct ExternalRange {
  // A relative path that stays inside the model's folder.
  std::string_view location;
  uint64_t offset = 0;
  uint64_t length = 0;
};

// `tensor` has been through ReadLayout.
Status ReadExternalRange(const TensorProto& proto, const Tensor& tensor, ExternalRange& range);

}  // namespace scanpad
