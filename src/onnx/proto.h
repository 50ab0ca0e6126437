// The parts of onnx.proto that scanpad reads. Every string_view points into the file's bytes, and
// a `message` is the whole of a message, without the tag and length before it.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "core/dims.h"

namespace scanpad {

// A tensor whose elements have not been decoded. The value of a number or string attribute is one too.
struct TensorProto {
  std::string_view name;
  int64_t data_type = 0;
  Dims dims;
  // The message that holds the elements.
  std::string_view message;
  // If `message` is an AttributeProto, the number of its field that holds the elements. Otherwise 0.
  uint32_t attribute_field = 0;
  bool has_raw_data = false;
  bool external = false;
  std::string_view raw_data;
  // A SparseTensorProto has `sparse_values` and `sparse_indices`, and takes its name and type from its
  // values.
  std::unique_ptr<TensorProto> sparse_values;
  std::unique_ptr<TensorProto> sparse_indices;

  [[nodiscard]] bool has_external_part() const {
    return sparse_values ? sparse_values->external || sparse_indices->external : external;
  }
};

struct DimensionProto {
  // Negative if absent.
  int64_t value = -1;
  std::string_view symbol;
};

struct ValueInfoProto {
  std::string_view message;
  std::string_view name;
  // False for a sequence, map or optional.
  bool is_tensor = true;
  bool has_shape = false;
  int64_t elem_type = 0;
  std::vector<DimensionProto> dims;
};

// The values are those of AttributeProto.AttributeType.
enum class AttributeType : uint8_t {
  kOther = 0,
  kFloat = 1,
  kInt = 2,
  kString = 3,
  kTensor = 4,
  kGraph = 5,
  kFloats = 6,
  kInts = 7,
  kStrings = 8,
  kSparseTensor = 11,
};

struct GraphProto;

struct AttributeProto {
  std::string_view message;
  std::string_view name;
  // `ref_attr_name`: inside a function, the name of the calling node's attribute that supplies the value.
  std::string_view reference;
  AttributeType type = AttributeType::kOther;
  TensorProto value;
  std::vector<GraphProto> graphs;
};

// A node's attribute after Link has resolved its `reference`. `value` may belong to a calling node, and so
// have another name than `name`.
struct GivenAttribute {
  std::string_view name;
  const AttributeProto* value;
};

struct NodeProto {
  std::string_view message;
  std::string_view name;
  std::string_view op_type;
  // Empty for the standard domain.
  std::string_view domain;
  std::string_view overload;
  std::vector<std::string_view> inputs;
  std::vector<std::string_view> outputs;
  std::vector<AttributeProto> attributes;
};

struct GraphProto {
  std::string_view message;
  std::vector<NodeProto> nodes;
  std::vector<TensorProto> initializers;
  std::vector<ValueInfoProto> inputs;
  std::vector<ValueInfoProto> outputs;
  std::vector<ValueInfoProto> value_infos;
};

struct OpsetProto {
  // Empty for the standard domain.
  std::string_view domain;
  int64_t version = 0;
};

struct FunctionProto {
  std::string_view message;
  std::string_view name;
  std::string_view domain;
  std::string_view overload;
  std::vector<OpsetProto> opsets;
  // The attributes that have a default.
  std::vector<AttributeProto> defaults;
  // The function's nodes, and the names of its inputs and outputs.
  GraphProto body;
};

struct ModelProto {
  std::string_view message;
  int64_t ir_version = 0;
  std::vector<OpsetProto> opsets;
  GraphProto graph;
  std::vector<FunctionProto> functions;
};

}  // namespace scanpad
