// Field numbers are those of onnx.proto.
#include "support/messages.h"

#include <cctype>
#include <cstring>

#include "onnx/proto.h"
#include "onnx/wire.h"

namespace scanpad::test {
namespace {

std::string Tag(uint32_t field, WireType type) {
  return Varint(uint64_t{field} << 3 | static_cast<int>(type));
}

std::string Attribute(std::string_view name, AttributeType type, const std::string& value) {
  return BytesField(5, BytesField(1, name) + value + IntField(20, static_cast<int64_t>(type)));
}

std::string ValueInfo(std::string_view name, DType type, const Shape& shape) {
  std::string dims;
  for (const std::string& dim : shape)
    dims += BytesField(1, std::isdigit(dim[0]) != 0 ? IntField(1, std::stoll(dim)) : BytesField(2, dim));
  const std::string tensor_type = IntField(1, static_cast<int64_t>(type)) + BytesField(2, dims);
  return BytesField(1, name) + BytesField(2, BytesField(1, tensor_type));
}

}  // namespace

std::string Varint(uint64_t number) {
  std::string bytes;
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  return bytes + static_cast<char>(number);
}

std::string IntField(uint32_t field, int64_t number) {
  return Tag(field, WireType::kVarint) + Varint(number);
}

std::string FloatField(uint32_t field, float number) {
  std::string bytes(sizeof(number), '\0');
  std::memcpy(bytes.data(), &number, sizeof(number));
  return Tag(field, WireType::kFixed32) + bytes;
}

std::string BytesField(uint32_t field, std::string_view bytes) {
  return (Tag(field, WireType::kBytes) + Varint(bytes.size())).append(bytes);
}

std::string TensorHeader(std::string_view name, DType type, const Dims& dims) {
  std::string message;
  for (const int64_t dim : dims) message += IntField(1, dim);
  return message + IntField(2, static_cast<int64_t>(type)) + BytesField(8, name);
}

std::string TensorMessage(std::string_view name, const Array& array) {
  return TensorHeader(name, array.type, array.dims) +
         BytesField(9, std::string(array.bytes.begin(), array.bytes.end()));
}

std::string ExternalFields(std::string_view location) {
  return BytesField(13, BytesField(1, "location") + BytesField(2, location)) + IntField(14, 1);
}

std::string IntAttribute(std::string_view name, int64_t number) {
  return Attribute(name, AttributeType::kInt, IntField(3, number));
}

std::string IntsAttribute(std::string_view name, const Dims& numbers) {
  std::string fields;
  for (const int64_t number : numbers) fields += IntField(8, number);
  return Attribute(name, AttributeType::kInts, fields);
}

std::string FloatAttribute(std::string_view name, float number) {
  return Attribute(name, AttributeType::kFloat, FloatField(2, number));
}

std::string StringAttribute(std::string_view name, std::string_view text) {
  return Attribute(name, AttributeType::kString, BytesField(4, text));
}

std::string TensorAttribute(std::string_view name, const Array& array) {
  return Attribute(name, AttributeType::kTensor, BytesField(5, TensorMessage("", array)));
}

std::string GraphAttribute(std::string_view name, std::string_view graph) {
  return Attribute(name, AttributeType::kGraph, BytesField(6, graph));
}

std::string NodeField(std::string_view op_type, const std::vector<std::string>& inputs,
                      std::string_view output, std::string_view attributes) {
  std::string message;
  for (const std::string& input : inputs) message += BytesField(1, input);
  return BytesField(1, (message + BytesField(2, output) + BytesField(4, op_type)).append(attributes));
}

std::string InitializerField(std::string_view name, const Array& array) {
  return BytesField(5, TensorMessage(name, array));
}

std::string InputField(std::string_view name, DType type, const Shape& shape) {
  return BytesField(11, ValueInfo(name, type, shape));
}

std::string OutputField(std::string_view name) { return BytesField(12, BytesField(1, name)); }

std::string OutputField(std::string_view name, DType type, const Shape& shape) {
  return BytesField(12, ValueInfo(name, type, shape));
}

std::string ModelMessage(std::string_view graph, int64_t opset) {
  return IntField(1, 10) + BytesField(7, graph) + BytesField(8, IntField(2, opset));
}

}  // namespace scanpad::test
