// The parts of onnx.proto that scanpad reads. Every string_view points into the file's bytes.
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
  // The field of an AttributeProto that holds them, or 0 in a true TensorProto.
  uint32_t attribute_field = 0;
  bool has_raw_data = false;
  bool external = false;
  std::string_view raw_data;
  // A SparseTensorProto has these two, and takes its name and type from its values.
  std::unique_ptr<TensorProto> sparse_values;
  std::unique_ptr<TensorProto> sparse_indices;
};

struct DimensionProto {
  // Negative if absent.
  int64_t value = -1;
  std::string_view symbol;
};

struct ValueInfoProto {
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
  std::string_view name;
  AttributeType type = AttributeType::kOther;
  TensorProto value;
  std::vector<GraphProto> graphs;
};

struct NodeProto {
  std::string_view name;
  std::string_view op_type;
  // Empty for the standard domain.
  std::string_view domain;
  std::vector<std::string_view> inputs;
  std::vector<std::string_view> outputs;
  std::vector<AttributeProto> attributes;
};

struct GraphProto {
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

struct ModelProto {
  std::vector<OpsetProto> opsets;
  GraphProto graph;
};

}  // namespace scanpad
