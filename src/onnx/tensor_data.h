// The elements of a TensorProto, in every form that ONNX stores them.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/tensor.h"
#include "onnx/proto.h"

namespace scanpad {

// Sets the type and dims, without reading any element.
Status ReadLayout(const TensorProto& proto, Tensor& tensor);

// Sets the elements of a tensor that has been through ReadLayout, unless they are external.
// Strings are added to `strings`.
Status ReadElements(const TensorProto& proto, StringPool& strings, Tensor& tensor);

// Sets the elements of a sparse tensor from its two parts. `indices` is unused if there are no values.
Status Densify(const Tensor& values, const Tensor& indices, Tensor& tensor);

}  // namespace scanpad
