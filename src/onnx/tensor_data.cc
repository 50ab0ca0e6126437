#include "onnx/tensor_data.h"

#include <cstring>

#include "kernels/copy.h"
#include "kernels/packing.h"
#include "onnx/wire.h"

namespace scanpad {
namespace {

// The repeated field that holds a type's elements when there is no raw_data.
struct TypedField {
  uint32_t number;
  WireType wire;
  // What one entry adds to the tensor's bytes: a value, half a complex one, or a packed byte.
  size_t entry_bytes;
};

TypedField FieldOf(const TensorProto& proto, DType type) {
  TypedField field{5, WireType::kVarint, SizeOf(type)};
  if (type == DType::kFloat32 || type == DType::kComplex64) field = {4, WireType::kFixed32, 4};
  if (type == DType::kFloat64 || type == DType::kComplex128) field = {10, WireType::kFixed64, 8};
  if (type == DType::kString) field = {6, WireType::kBytes, SizeOf(type)};
  if (type == DType::kInt64) field.number = 7;
  if (type == DType::kUint32 || type == DType::kUint64) field.number = 11;
  if (proto.attribute_field != 0) field.number = proto.attribute_field;
  return field;
}

bool IsListAttribute(const TensorProto& proto) { return proto.attribute_field >= 7; }
bool IsScalarAttribute(const TensorProto& proto) {
  return proto.attribute_field != 0 && !IsListAttribute(proto);
}

Status CountEntries(const TensorProto& proto, TypedField field, uint64_t& count) {
  count = 0;
  WireReader reader(proto.message);
  while (reader.Next()) {
    if (reader.field() != field.number) continue;
    if (field.wire == WireType::kBytes) ++count;
    for (uint64_t number = 0; field.wire != WireType::kBytes && reader.NextNumber(field.wire, number);)
      ++count;
  }
  return reader.status("TensorProto");
}

Status AddString(std::string_view text, StringPool& strings, uint64_t& id) {
  id = text.empty() ? 0 : strings.size();
  if (text.empty()) return {};
  SCANPAD_TRY(MemoryLimit::ChargeStructure(4 * sizeof(std::string) + text.size()));
  strings.emplace_back(text);
  return {};
}

// `out` must be large enough for the entries that CountEntries found. For a scalar attribute the last one
// wins.
Status ReadEntries(const TensorProto& proto, TypedField field, StringPool& strings, uint8_t* out) {
  const size_t step = IsScalarAttribute(proto) ? 0 : field.entry_bytes;
  uint64_t entry = 0;
  const auto store = [&] {
    std::memcpy(out, &entry, field.entry_bytes);
    out += step;
  };
  if (step == 0) store();
  WireReader reader(proto.message);
  while (reader.Next()) {
    if (reader.field() != field.number) continue;
    if (field.wire == WireType::kBytes) {
      SCANPAD_TRY(AddString(reader.Bytes(), strings, entry));
      store();
    } else {
      while (reader.NextNumber(field.wire, entry)) store();
    }
  }
  return reader.status("TensorProto");
}

Status ReadDense(const TensorProto& proto, StringPool& strings, Tensor& tensor) {
  if (proto.external) return Unsupported("its elements are in an external file, which cannot be read here");
  const uint64_t bytes = PackedBytes(tensor.count(), BitsOf(tensor.type));
  if (proto.has_raw_data && tensor.type != DType::kString) {
    if (proto.raw_data.size() != bytes) {
      return InvalidModel("{} {} takes {} bytes, but raw_data has {}", tensor.type, tensor.dims, bytes,
                          proto.raw_data.size());
    }
    SCANPAD_TRY(tensor.Allocate());
    CopyStrided(tensor.data(), reinterpret_cast<const uint8_t*>(proto.raw_data.data()),
                proto.raw_data.size());
  } else {
    const TypedField field = FieldOf(proto, tensor.type);
    uint64_t entries = 0;
    SCANPAD_TRY(CountEntries(proto, field, entries));
    if (entries * field.entry_bytes != bytes && !IsScalarAttribute(proto)) {
      return InvalidModel("{} {} takes {} stored values, but there are {}", tensor.type, tensor.dims,
                          bytes / field.entry_bytes, entries);
    }
    SCANPAD_TRY(tensor.Allocate());
    SCANPAD_TRY(ReadEntries(proto, field, strings, tensor.data()));
  }
  if (Has(types::kPacked, tensor.type)) UnpackInPlace(tensor.data(), tensor.count(), BitsOf(tensor.type));
  return {};
}

Status ReadSparse(const TensorProto& proto, StringPool& strings, Tensor& tensor) {
  Tensor values;
  Tensor indices;
  SCANPAD_TRY(ReadLayout(*proto.sparse_values, values));
  SCANPAD_TRY(ReadDense(*proto.sparse_values, strings, values));
  if (values.count() > 0) {
    SCANPAD_TRY(ReadLayout(*proto.sparse_indices, indices));
    SCANPAD_TRY(ReadDense(*proto.sparse_indices, strings, indices));
  }
  return Densify(values, indices, tensor);
}

}  // namespace

Status Densify(const Tensor& values, const Tensor& indices, Tensor& tensor) {
  const size_t count = values.count();
  if (count > 0) {
    const size_t per_value = indices.rank() == 2 ? tensor.rank() : 1;
    const bool shaped = values.rank() == 1 && indices.rank() >= 1 && indices.rank() <= 2 &&
                        indices.dims[0] == values.dims[0] && indices.count() == uint64_t{count} * per_value;
    if (!shaped || indices.type != DType::kInt64) {
      return InvalidModel("sparse values {} need int64 indices [{}] or [{}, {}], but they are {} {}",
                          values.dims, count, count, tensor.rank(), indices.type, indices.dims);
    }
  }
  SCANPAD_TRY(tensor.Allocate());
  std::memset(tensor.data(), 0, tensor.bytes());

  const auto total = static_cast<int64_t>(tensor.count());
  const DimsView lengths = indices.rank() == 2 ? DimsView(tensor.dims) : DimsView(&total, 1);
  const size_t size = SizeOf(tensor.type);
  int64_t previous = -1;
  for (size_t i = 0; i < count; ++i) {
    int64_t flat = 0;
    for (size_t axis = 0; axis < lengths.size(); ++axis) {
      const int64_t index = indices.IndexAt(i * lengths.size() + axis);
      if (index < 0 || index >= lengths[axis] || total == 0) {
        return InvalidModel("sparse index {} is outside dims {}", index, tensor.dims);
      }
      flat = flat * lengths[axis] + index;
    }
    if (flat <= previous)
      return InvalidModel("sparse indices must ascend, but {} follows {}", flat, previous);
    previous = flat;
    std::memcpy(tensor.data() + static_cast<size_t>(flat) * size, values.data() + i * size, size);
  }
  return {};
}

Status ReadLayout(const TensorProto& proto, Tensor& tensor) {
  tensor.type = TypeOfCode(proto.data_type);
  if (proto.data_type <= 0) return InvalidModel("it has no element type");
  if (tensor.type == DType::kUnknown)
    return Unsupported("element type {} is newer than scanpad", proto.data_type);
  if (!AllKnown(proto.dims)) return InvalidModel("dims {} are negative", proto.dims);
  SCANPAD_TRY(CheckSize(tensor.type, proto.dims));
  tensor.SetDims(proto.dims);
  if (IsListAttribute(proto)) {
    uint64_t count = 0;
    SCANPAD_TRY(CountEntries(proto, FieldOf(proto, tensor.type), count));
    tensor.dims.push_back(static_cast<int64_t>(count));
  }
  return CheckSize(tensor.type, tensor.dims);
}

Status ReadElements(const TensorProto& proto, StringPool& strings, Tensor& tensor) {
  Status status =
      proto.sparse_values ? ReadSparse(proto, strings, tensor) : ReadDense(proto, strings, tensor);
  if (!status.ok()) tensor.buffer = {};
  return status;
}

}  // namespace scanpad
