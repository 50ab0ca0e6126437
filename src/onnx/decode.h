// Protobuf bytes to the structs of proto.h. The bytes must outlive the result.
#pragma once

#include <string_view>

#include "core/status.h"
#include "onnx/proto.h"

namespace scanpad {

Status DecodeModel(std::string_view file, ModelProto& model);
Status DecodeNode(std::string_view file, NodeProto& node);
Status DecodeTensor(std::string_view file, TensorProto& tensor);

}  // namespace scanpad
