// Field numbers are those of onnx.proto, whose field names stand in the comments.
#include "onnx/decode.h"

#include <algorithm>
#include <array>

#include "core/limits.h"
#include "core/memory.h"
#include "onnx/wire.h"

namespace scanpad {
namespace {

// The estimated memory for one decoded node, attribute or tensor, including what loading builds from it.
constexpr uint64_t kBytesPerItem = 384;

Status ChargeItem(size_t text_bytes = 0) { return MemoryLimit::ChargeStructure(kBytesPerItem + text_bytes); }

std::string_view Domain(std::string_view name) { return name == "ai.onnx" ? std::string_view() : name; }

Status ReadDims(WireReader& reader, Dims& dims) {
  for (uint64_t dim = 0; reader.NextNumber(WireType::kVarint, dim);) {
    SCANPAD_TRY(MemoryLimit::ChargeStructure(4 * sizeof(dim)));
    dims.push_back(static_cast<int64_t>(dim));
  }
  return {};
}

Status ReadTensor(std::string_view message, TensorProto& tensor) {
  tensor = {};
  tensor.message = message;
  WireReader reader(message);
  while (reader.Next()) {
    switch (reader.field()) {
      case 1: SCANPAD_TRY(ReadDims(reader, tensor.dims)); break;
      case 2: tensor.data_type = reader.Int(); break;
      case 8: tensor.name = reader.Bytes(); break;
      case 9:
        tensor.raw_data = reader.Bytes();
        tensor.has_raw_data = true;
        break;
      case 14: tensor.external = reader.Int() == 1; break;  // data_location
      default: break;
    }
  }
  SCANPAD_TRY(ChargeItem(tensor.name.size()));
  return reader.status("TensorProto");
}

Status ReadSparseTensor(std::string_view message, TensorProto& tensor) {
  tensor = {};
  tensor.sparse_values = std::make_unique<TensorProto>();
  tensor.sparse_indices = std::make_unique<TensorProto>();
  WireReader reader(message);
  while (reader.Next()) {
    if (reader.field() == 1) SCANPAD_TRY(ReadTensor(reader.Bytes(), *tensor.sparse_values));
    if (reader.field() == 2) SCANPAD_TRY(ReadTensor(reader.Bytes(), *tensor.sparse_indices));
    if (reader.field() == 3) SCANPAD_TRY(ReadDims(reader, tensor.dims));
  }
  tensor.name = tensor.sparse_values->name;
  tensor.data_type = tensor.sparse_values->data_type;
  SCANPAD_TRY(ChargeItem());
  return reader.status("SparseTensorProto");
}

Status ReadShape(std::string_view message, ValueInfoProto& info) {
  info.has_shape = true;
  WireReader reader(message);
  while (reader.Next()) {
    if (reader.field() != 1) continue;  // dim
    DimensionProto dim;
    WireReader fields(reader.Bytes());
    while (fields.Next()) {
      if (fields.field() == 1) dim = {.value = fields.Int(), .symbol = {}};
      if (fields.field() == 2) dim = {.symbol = fields.Bytes()};
    }
    SCANPAD_TRY(fields.status("Dimension"));
    SCANPAD_TRY(MemoryLimit::ChargeStructure(4 * sizeof(dim) + dim.symbol.size()));
    info.dims.push_back(dim);
  }
  return reader.status("TensorShapeProto");
}

Status ReadType(std::string_view message, ValueInfoProto& info) {
  WireReader reader(message);
  while (reader.Next()) {
    // sequence_type, map_type, optional_type
    if (reader.field() == 4 || reader.field() == 5 || reader.field() == 9) info.is_tensor = false;
    if (reader.field() != 1 && reader.field() != 8) continue;  // tensor_type, sparse_tensor_type
    WireReader fields(reader.Bytes());
    while (fields.Next()) {
      if (fields.field() == 1) info.elem_type = fields.Int();
      if (fields.field() == 2) SCANPAD_TRY(ReadShape(fields.Bytes(), info));
    }
    SCANPAD_TRY(fields.status("TypeProto"));
  }
  return reader.status("TypeProto");
}

Status ReadValueInfo(std::string_view message, std::vector<ValueInfoProto>& list) {
  ValueInfoProto& info = list.emplace_back();
  info.message = message;
  WireReader reader(message);
  while (reader.Next()) {
    if (reader.field() == 1) info.name = reader.Bytes();
    if (reader.field() == 2) SCANPAD_TRY(ReadType(reader.Bytes(), info));
  }
  SCANPAD_TRY(ChargeItem(info.name.size()));
  return reader.status("ValueInfoProto");
}

Status ReadGraph(std::string_view message, GraphProto& graph, int depth);

struct AttributeForm {
  AttributeType type;
  uint8_t field;
  // For numbers and strings: the type of their elements.
  DType elements;
};

constexpr std::array<AttributeForm, 9> kAttributeForms = {{
    {AttributeType::kFloat, 2, DType::kFloat32},
    {AttributeType::kInt, 3, DType::kInt64},
    {AttributeType::kString, 4, DType::kString},
    {AttributeType::kTensor, 5, DType::kUnknown},
    {AttributeType::kGraph, 6, DType::kUnknown},
    {AttributeType::kFloats, 7, DType::kFloat32},
    {AttributeType::kInts, 8, DType::kInt64},
    {AttributeType::kStrings, 9, DType::kString},
    {AttributeType::kSparseTensor, 22, DType::kUnknown},
}};

Status ReadAttribute(std::string_view message, AttributeProto& attribute, int depth) {
  attribute.message = message;
  int64_t declared_type = 0;
  uint32_t value_field = 0;
  WireReader reader(message);
  while (reader.Next()) {
    switch (reader.field()) {
      case 1: attribute.name = reader.Bytes(); continue;
      case 21: attribute.reference = reader.Bytes(); continue;  // ref_attr_name
      case 20: declared_type = reader.Int(); continue;
      case 5: SCANPAD_TRY(ReadTensor(reader.Bytes(), attribute.value)); break;
      case 22: SCANPAD_TRY(ReadSparseTensor(reader.Bytes(), attribute.value)); break;
      case 6:   // g
      case 11:  // graphs
        SCANPAD_TRY(ReadGraph(reader.Bytes(), attribute.graphs.emplace_back(), depth + 1));
        break;
      case 2:
      case 3:
      case 4:
      case 7:
      case 8:
      case 9: break;
      default: continue;
    }
    value_field = reader.field();
  }
  // IR version 1 has no `type` field, so the type follows from the field that has the value. Where there is a
  // `type`, the value may be missing, since proto3 writers leave out a default such as 0.
  for (const AttributeForm& form : kAttributeForms) {
    if (declared_type != 0 ? declared_type != static_cast<int64_t>(form.type) : value_field != form.field)
      continue;
    attribute.type = form.type;
    if (form.elements == DType::kUnknown) continue;
    attribute.value = {};
    attribute.value.data_type = static_cast<int64_t>(form.elements);
    attribute.value.message = message;
    attribute.value.attribute_field = form.field;
  }
  SCANPAD_TRY(ChargeItem());
  return reader.status("AttributeProto");
}

Status ReadName(std::string_view name, std::vector<std::string_view>& names) {
  names.push_back(name);
  return MemoryLimit::ChargeStructure(kBytesPerItem / 2 + name.size());
}

Status ReadNode(std::string_view message, NodeProto& node, int depth) {
  node.message = message;
  WireReader reader(message);
  while (reader.Next()) {
    switch (reader.field()) {
      case 1: SCANPAD_TRY(ReadName(reader.Bytes(), node.inputs)); break;
      case 2: SCANPAD_TRY(ReadName(reader.Bytes(), node.outputs)); break;
      case 3: node.name = reader.Bytes(); break;
      case 4: node.op_type = reader.Bytes(); break;
      case 5: SCANPAD_TRY(ReadAttribute(reader.Bytes(), node.attributes.emplace_back(), depth)); break;
      case 7: node.domain = Domain(reader.Bytes()); break;
      case 8: node.overload = reader.Bytes(); break;
      default: break;
    }
  }
  SCANPAD_TRY(ChargeItem(node.name.size()));
  return reader.status("NodeProto");
}

Status ReadGraph(std::string_view message, GraphProto& graph, int depth) {
  if (depth > kMaxNesting)
    return Unsupported("subgraphs are nested deeper than the limit of {}", kMaxNesting);
  SCANPAD_TRY(ChargeItem());
  graph.message = message;
  WireReader reader(message);
  while (reader.Next()) {
    switch (reader.field()) {
      case 1: SCANPAD_TRY(ReadNode(reader.Bytes(), graph.nodes.emplace_back(), depth)); break;
      case 5: SCANPAD_TRY(ReadTensor(reader.Bytes(), graph.initializers.emplace_back())); break;
      case 15: SCANPAD_TRY(ReadSparseTensor(reader.Bytes(), graph.initializers.emplace_back())); break;
      case 11: SCANPAD_TRY(ReadValueInfo(reader.Bytes(), graph.inputs)); break;
      case 12: SCANPAD_TRY(ReadValueInfo(reader.Bytes(), graph.outputs)); break;
      case 13: SCANPAD_TRY(ReadValueInfo(reader.Bytes(), graph.value_infos)); break;
      default: break;
    }
  }
  return reader.status("GraphProto");
}

Status ReadOpset(std::string_view message, OpsetProto& opset) {
  WireReader reader(message);
  while (reader.Next()) {
    if (reader.field() == 1) opset.domain = Domain(reader.Bytes());
    if (reader.field() == 2) opset.version = reader.Int();
  }
  SCANPAD_TRY(ChargeItem());
  return reader.status("OperatorSetIdProto");
}

Status ReadFormal(std::string_view name, std::vector<ValueInfoProto>& list) {
  list.emplace_back().name = name;
  return ChargeItem();
}

Status ReadFunction(std::string_view message, FunctionProto& function) {
  function.message = message;
  WireReader reader(message);
  while (reader.Next()) {
    switch (reader.field()) {
      case 1: function.name = reader.Bytes(); break;
      case 4: SCANPAD_TRY(ReadFormal(reader.Bytes(), function.body.inputs)); break;
      case 5: SCANPAD_TRY(ReadFormal(reader.Bytes(), function.body.outputs)); break;
      case 7: SCANPAD_TRY(ReadNode(reader.Bytes(), function.body.nodes.emplace_back(), 0)); break;
      case 9: SCANPAD_TRY(ReadOpset(reader.Bytes(), function.opsets.emplace_back())); break;
      case 10: function.domain = Domain(reader.Bytes()); break;
      case 11: SCANPAD_TRY(ReadAttribute(reader.Bytes(), function.defaults.emplace_back(), 0)); break;
      case 13: function.overload = reader.Bytes(); break;
      default: break;
    }
  }
  SCANPAD_TRY(ChargeItem(function.name.size() + function.domain.size() + function.overload.size()));
  return reader.status("FunctionProto");
}

}  // namespace

Status DecodeModel(std::string_view file, ModelProto& model) {
  constexpr int64_t kFirstIrWithOpsets = 3;
  model.message = file;
  bool has_graph = false;
  WireReader reader(file);
  while (reader.Next()) {
    if (reader.field() == 1) model.ir_version = reader.Int();
    if (reader.field() == 7) SCANPAD_TRY(ReadGraph(reader.Bytes(), model.graph, 0));
    if (reader.field() == 8) SCANPAD_TRY(ReadOpset(reader.Bytes(), model.opsets.emplace_back()));
    if (reader.field() == 25) SCANPAD_TRY(ReadFunction(reader.Bytes(), model.functions.emplace_back()));
    has_graph = has_graph || reader.field() == 7;
  }
  SCANPAD_TRY(reader.status("ModelProto"));
  if (!has_graph) return InvalidModel("the file holds no graph: it is truncated, or is not an ONNX model");
  if (!model.opsets.empty()) return {};
  if (model.ir_version >= kFirstIrWithOpsets)
    return InvalidModel("the model imports no opset: the file may be truncated");
  model.opsets.push_back({.domain = {}, .version = 1});
  return {};
}

Status DecodeNode(std::string_view file, NodeProto& node) {
  SCANPAD_TRY(ReadNode(file, node, 0));
  if (node.op_type.empty()) return InvalidModel("the bytes name no operator, so they are not a NodeProto");
  return {};
}

Status DecodeTensor(std::string_view file, TensorProto& tensor) {
  SCANPAD_TRY(ReadTensor(file, tensor));
  if (tensor.data_type == 0) return InvalidModel("the bytes name no type, so they are not a TensorProto");
  return {};
}

}  // namespace scanpad
