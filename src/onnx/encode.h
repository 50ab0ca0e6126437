// Writing protobuf bytes. A message is its fields joined, in any order.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/dims.h"
#include "core/dtype.h"

namespace scanpad::rewrite {

// Field numbers of onnx.proto.
namespace field {
inline constexpr uint32_t kModelIrVersion = 1, kModelGraph = 7, kModelOpset = 8, kModelFunction = 25;
inline constexpr uint32_t kGraphNode = 1, kGraphName = 2, kGraphInitializer = 5, kGraphInput = 11,
                          kGraphOutput = 12;
inline constexpr uint32_t kGraphAnnotation = 14, kAnnotationTensor = 1, kAnnotationParameter = 2,
                          kEntryValue = 2;
inline constexpr uint32_t kAttributeGraph = 6, kTensorDataLocation = 14;
inline constexpr uint32_t kFunctionName = 1, kFunctionNode = 7;
inline constexpr uint32_t kNodeInput = 1, kNodeOutput = 2, kNodeName = 3, kNodeOpType = 4, kNodeAttribute = 5;
inline constexpr uint32_t kOpsetVersion = 2;
inline constexpr uint32_t kValueType = 2, kTypeTensor = 1, kTypeShape = 2, kShapeDim = 1;
inline constexpr uint32_t kDimValue = 1, kDimParam = 2;
}  // namespace field

std::string IntField(uint32_t number, int64_t integer);
// What comes before the `size` bytes of a string or message field.
std::string FieldHeader(uint32_t number, uint64_t size);
std::string BytesField(uint32_t number, std::string_view bytes);

// Attribute fields of a NodeProto. A float comes as its four bytes.
std::string IntAttribute(std::string_view name, int64_t value);
std::string IntsAttribute(std::string_view name, DimsView values);
std::string FloatAttribute(std::string_view name, std::string_view bytes);
std::string StringAttribute(std::string_view name, std::string_view text);
std::string TensorAttribute(std::string_view name, std::string_view tensor);

// A TensorProto that has no name yet.
struct Constant {
  // An int64 tensor of `dims` whose elements are `values`.
  static Constant OfInts(DimsView dims, DimsView values);
  // Every element is `element`: its bytes, or the text of a string.
  static Constant Filled(DType type, DimsView dims, std::string_view element);

  [[nodiscard]] std::string Named(std::string_view name) const;

  DType type = DType::kUnknown;
  Dims dims;
  std::string message;
  // Whether other nodes that need an equal constant may read this one, in place of a copy of their own.
  bool is_shared = true;
};

// The fields of a TensorShapeProto. A dim that is not known gets neither number nor name.
std::string ShapeFields(DimsView dims);
// A ValueInfoProto of a tensor. It has a shape only if `dims` is not null.
std::string ValueInfo(std::string_view name, DType type, const Dims* dims);

}  // namespace scanpad::rewrite
