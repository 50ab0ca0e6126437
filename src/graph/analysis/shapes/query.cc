#include "graph/analysis/shapes/query.h"

#include <algorithm>

#include "core/limits.h"
#include "kernels/convert.h"
#include "onnx/tensor_data.h"
#include "onnx/wire.h"

namespace scanpad {
namespace {

constexpr size_t kMinOutputs = 4;

// An element outside [-kMaxDim, kMaxDim] is unknown: it could pass for a symbolic dim, or overflow.
int64_t ElementOf(const Tensor& list, size_t index) {
  if (list.data() == nullptr || !Has(types::kComputable, list.type)) return kUnknownDim;
  int64_t value = 0;
  Convert(list.type, DType::kInt64, list.data() + index * SizeOf(list.type), &value, 1);
  return (value >= -kMaxDim && value <= kMaxDim) || (list.partial && IsSymbolic(value)) ? value : kUnknownDim;
}

}  // namespace

int64_t Plus(int64_t dim, int64_t amount) {
  if (!IsKnown(dim)) return IsSymbolic(dim) ? ShiftSymbolic(dim, amount) : kUnknownDim;
  return amount >= -dim && amount <= kMaxDim - dim ? dim + amount : kUnknownDim;
}

int64_t Times(int64_t dim, int64_t factor) {
  if (factor == 1 || dim == 1) return factor == 1 ? dim : factor;
  return IsKnown(dim) && IsKnown(factor) && (factor == 0 || dim <= kMaxDim / factor) ? dim * factor
                                                                                     : kUnknownDim;
}

int64_t Over(int64_t dim, int64_t divisor) {
  if (divisor == 1) return dim;
  return IsKnown(dim) && divisor > 0 ? dim / divisor : kUnknownDim;
}

bool FindAxis(int64_t axis, size_t rank, size_t& found) {
  const auto count = static_cast<int64_t>(rank);
  found = static_cast<size_t>(axis < 0 ? axis + count : axis);
  return axis >= -count && axis < count;
}

Query::Query(std::span<const Tensor* const> inputs, std::span<const GivenAttribute> attributes,
             size_t output_count, int64_t opset)
    : inputs_(inputs),
      attributes_(attributes),
      output_count_(output_count),
      opset_(opset),
      outputs_(std::max(output_count, kMinOutputs)) {}

int64_t Query::Dim(size_t input, int64_t axis) const {
  size_t found = 0;
  return FindAxis(axis, In(input).rank(), found) ? In(input).dims[found] : kUnknownDim;
}

Dims Query::DimsOf(size_t input, size_t min_rank) {
  if (In(input).ranked && In(input).rank() >= min_rank) return In(input).dims;
  if (In(input).ranked) ReportMismatch();
  GiveUp();
  Dims unknown(min_rank, kUnknownDim);
  return unknown;
}

Dims Query::List(size_t input, std::string_view attribute) {
  if (!Has(input)) return attribute.empty() ? Dims() : Ints(attribute);
  const Tensor& tensor = In(input);
  // Many nodes may share a long list, so reading it must take no longer than the node's own size justifies:
  // kMaxRank elements, or one for each output.
  if (!tensor.ranked || !AllKnown(tensor.dims) || CountOf(tensor.dims) > std::max(kMaxRank, output_count_)) {
    GiveUp();
    return {};
  }
  Dims list(tensor.count());
  for (size_t i = 0; i < list.size(); ++i) list[i] = ElementOf(tensor, i);
  return list;
}

int64_t Query::Scalar(size_t input) const {
  return In(input).data() != nullptr && In(input).count() == 1 ? ElementOf(In(input), 0) : kUnknownDim;
}

const AttributeProto* Query::Find(std::string_view name) const {
  for (const GivenAttribute& attribute : attributes_) {
    if (attribute.name == name) return attribute.value;
  }
  return nullptr;
}

Tensor Query::Attribute(std::string_view name, DType type) {
  const AttributeProto* const attribute = Find(name);
  if (attribute == nullptr) return {};
  Tensor tensor;
  StringPool no_strings;
  if (attribute->value.attribute_field != 0 && ReadLayout(attribute->value, tensor).ok() &&
      tensor.type == type && ReadElements(attribute->value, no_strings, tensor).ok())
    return tensor;
  GiveUp();
  return {};
}

Dims Query::Ints(std::string_view name) {
  const Tensor tensor = Attribute(name, DType::kInt64);
  Dims values(tensor.ranked ? tensor.count() : 0);
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = static_cast<int32_t>(tensor.IndexAt(i));
    if (values[i] != tensor.IndexAt(i)) GiveUp();
  }
  return values;
}

int64_t Query::Int(std::string_view name, int64_t fallback) {
  const Dims values = Ints(name);
  return values.empty() ? fallback : values[0];
}

std::string_view Query::Text(std::string_view name) const {
  const AttributeProto* const attribute = Find(name);
  std::string_view text;
  if (attribute == nullptr || attribute->type != AttributeType::kString) return text;
  for (WireReader reader(attribute->message); reader.Next();) {
    if (reader.field() == attribute->value.attribute_field) text = reader.Bytes();
  }
  return text;
}

int64_t& Query::At(Dims& dims, int64_t axis) {
  size_t found = 0;
  if (FindAxis(axis, dims.size(), found)) return dims[found];
  if (!IsSymbolic(axis)) ReportMismatch();
  GiveUp();
  return spare_ = kUnknownDim;
}

void Query::CopyResultDims(size_t output, DType type) {
  outputs_[output] = outputs_[0];
  outputs_[output].type = type;
}

Tensor Query::TakeOutput(size_t output) {
  Tensor& tensor = outputs_[output];
  if (gave_up_ || tensor.rank() > kMaxRank) return {.type = tensor.type, .dims = {}, .buffer = {}};
  for (int64_t& dim : tensor.dims) {
    if (dim > kMaxDim || (dim < 0 && !IsSymbolic(dim))) dim = kUnknownDim;
  }
  return std::move(tensor);
}

}  // namespace scanpad
