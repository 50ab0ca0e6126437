// What users handle outside a model: the list of operators, a single NodeProto and a single TensorProto.
// Descriptions are JSON, whose types are in js/onnx/descriptions.ts.
#pragma once

#include <cstdint>
#include <string>

#include "host/host.h"

namespace scanpad {

// Every operator's versions, inputs and attributes.
std::string DescribeOperators();

// The operator and tensor names of a NodeProto.
Status DescribeNodeFile(Host& host, ByteRef file, uint64_t size, std::string& json);

// Hands the tensor of a TensorProto to the host, and describes its name and strings.
Status ReadTensorFile(Host& host, ByteRef file, uint64_t size, std::string& json);

}  // namespace scanpad
