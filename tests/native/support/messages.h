// Writing ONNX as protobuf bytes. Joining the bytes of two messages merges them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/array.h"

namespace scanpad::test {

std::string Varint(uint64_t number);

// One field of any message.
std::string IntField(uint32_t field, int64_t number);
std::string FloatField(uint32_t field, float number);
std::string BytesField(uint32_t field, std::string_view bytes);

// A TensorProto with no elements, and one with them as raw_data.
std::string TensorHeader(std::string_view name, DType type, const Dims& dims);
std::string TensorMessage(std::string_view name, const Array& array);
// The fields of a TensorProto that say where its elements are.
std::string ExternalFields(std::string_view location);

// Fields of a NodeProto.
std::string IntAttribute(std::string_view name, int64_t number);
std::string IntsAttribute(std::string_view name, const Dims& numbers);
std::string FloatAttribute(std::string_view name, float number);
std::string StringAttribute(std::string_view name, std::string_view text);
std::string TensorAttribute(std::string_view name, const Array& array);
std::string GraphAttribute(std::string_view name, std::string_view graph);

// A dim of a declared shape is a length, or a symbol if it does not start with a digit.
using Shape = std::vector<std::string>;

// Fields of a GraphProto.
std::string NodeField(std::string_view op_type, const std::vector<std::string>& inputs,
                      std::string_view output, std::string_view attributes = {});
std::string InitializerField(std::string_view name, const Array& array);
std::string InputField(std::string_view name, DType type, const Shape& shape);
std::string OutputField(std::string_view name);
std::string OutputField(std::string_view name, DType type, const Shape& shape);

std::string ModelMessage(std::string_view graph, int64_t opset = 26);

}  // namespace scanpad::test
