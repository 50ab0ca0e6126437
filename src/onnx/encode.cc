#include "onnx/encode.h"

#include "onnx/proto.h"
#include "onnx/wire.h"

namespace scanpad::rewrite {
namespace {

std::string Varint(uint64_t number) {
  std::string bytes;
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  return bytes += static_cast<char>(number);
}

std::string Tag(uint32_t number, WireType type) {
  return Varint(uint64_t{number} << 3 | static_cast<uint64_t>(type));
}

std::string IntFields(uint32_t number, DimsView values) {
  std::string fields;
  for (const int64_t value : values) fields += IntField(number, value);
  return fields;
}

std::string Attribute(std::string_view name, AttributeType type, const std::string& value) {
  return BytesField(field::kNodeAttribute,
                    BytesField(1, name) + value + IntField(20, static_cast<int64_t>(type)));
}

Constant WithoutElements(DType type, DimsView dims) {
  return {type, Dims(dims.begin(), dims.end()), IntFields(1, dims) + IntField(2, static_cast<int64_t>(type))};
}

constexpr uint32_t kStringData = 6;
constexpr uint32_t kRawData = 9;

}  // namespace

std::string IntField(uint32_t number, int64_t integer) {
  return Tag(number, WireType::kVarint) + Varint(static_cast<uint64_t>(integer));
}

std::string FieldHeader(uint32_t number, uint64_t size) {
  return Tag(number, WireType::kBytes) + Varint(size);
}

std::string BytesField(uint32_t number, std::string_view bytes) {
  std::string whole = FieldHeader(number, bytes.size());
  whole += bytes;
  return whole;
}

std::string IntAttribute(std::string_view name, int64_t value) {
  return Attribute(name, AttributeType::kInt, IntField(3, value));
}

std::string IntsAttribute(std::string_view name, DimsView values) {
  return Attribute(name, AttributeType::kInts, IntFields(8, values));
}

std::string FloatAttribute(std::string_view name, std::string_view bytes) {
  return Attribute(name, AttributeType::kFloat, Tag(2, WireType::kFixed32).append(bytes));
}

std::string StringAttribute(std::string_view name, std::string_view text) {
  return Attribute(name, AttributeType::kString, BytesField(4, text));
}

std::string TensorAttribute(std::string_view name, std::string_view tensor) {
  return Attribute(name, AttributeType::kTensor, BytesField(5, tensor));
}

Constant Constant::OfInts(DimsView dims, DimsView values) {
  Constant constant = WithoutElements(DType::kInt64, dims);
  constant.message +=
      BytesField(kRawData, {reinterpret_cast<const char*>(values.data()), values.size_bytes()});
  return constant;
}

Constant Constant::Filled(DType type, DimsView dims, std::string_view element) {
  Constant constant = WithoutElements(type, dims);
  const uint64_t count = CountOf(dims);
  const std::string each = type == DType::kString ? BytesField(kStringData, element) : std::string(element);
  if (type != DType::kString) constant.message += FieldHeader(kRawData, count * each.size());
  for (uint64_t i = 0; i < count; ++i) constant.message += each;
  return constant;
}

std::string Constant::Named(std::string_view name) const { return BytesField(8, name) + message; }

std::string ShapeFields(DimsView dims) {
  std::string shape;
  for (const int64_t dim : dims)
    shape += BytesField(field::kShapeDim, IsKnown(dim) ? IntField(field::kDimValue, dim) : "");
  return shape;
}

std::string ValueInfo(std::string_view name, DType type, const Dims* dims) {
  std::string tensor = IntField(1, static_cast<int64_t>(type));
  if (dims != nullptr) tensor += BytesField(field::kTypeShape, ShapeFields(*dims));
  return BytesField(1, name) + BytesField(field::kValueType, BytesField(field::kTypeTensor, tensor));
}

}  // namespace scanpad::rewrite
