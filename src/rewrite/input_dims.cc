#include "rewrite/input_dims.h"

#include "rewrite/encode.h"
#include "rewrite/fields.h"

namespace scanpad::rewrite {
namespace {

// From a ValueInfoProto to its dims.
constexpr std::array kPath = {field::kValueType, field::kTypeTensor, field::kTypeShape, field::kShapeDim};
constexpr size_t kShapeDepth = 2;

void FindDims(std::string_view message, size_t depth, std::vector<std::string_view>& dims) {
  if (depth == kPath.size()) return dims.push_back(message);
  for (const std::string_view inner : ContentsOf(message, kPath[depth])) FindDims(inner, depth + 1, dims);
}

void FixDeclaredDims(const ValueInfoProto& declared, const Dims& dims, Edits& edits) {
  std::vector<std::string_view> messages;
  FindDims(declared.message, 0, messages);
  for (size_t axis = 0; messages.size() == dims.size() && axis < dims.size(); ++axis) {
    if (!IsKnown(dims[axis]) || declared.dims[axis].value == dims[axis]) continue;
    const std::string others = FieldsExcept(messages[axis], {field::kDimValue, field::kDimParam});
    edits.Replace(messages[axis],
                  BytesField(field::kShapeDim, IntField(field::kDimValue, dims[axis]) + others));
  }
}

// Adds what is missing of the path to the innermost message that is there.
void AddShape(std::string_view message, const Dims& dims, Edits& edits) {
  size_t depth = 0;
  for (; depth < kShapeDepth; ++depth) {
    const std::vector<std::string_view> inner = ContentsOf(message, kPath[depth]);
    if (inner.empty()) break;
    message = inner.back();
  }
  std::string fields = ShapeFields(dims);
  for (size_t level = kShapeDepth + 1; level-- > depth;) fields = BytesField(kPath[level], fields);
  edits.Append(message, fields);
}

}  // namespace

void FixInputDims(const Graph& graph, Edits& edits) {
  for (const GraphInput& input : graph.inputs) {
    const Value& value = graph.values[input.value];
    if (value.declared == nullptr || !value.declared->is_tensor || !value.tensor.ranked) continue;
    if (value.declared->has_shape) {
      FixDeclaredDims(*value.declared, value.tensor.dims, edits);
    } else if (AllKnown(value.tensor.dims)) {
      AddShape(value.declared->message, value.tensor.dims, edits);
    }
  }
}

}  // namespace scanpad::rewrite
