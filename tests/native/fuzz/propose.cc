#include "fuzz/propose.h"

#include <algorithm>
#include <numeric>

#include "graph/analysis/analysis.h"
#include "onnx/decode.h"
#include "ops/registry.h"
#include "support/fake_host.h"
#include "support/messages.h"

namespace scanpad::test {
namespace {

// Constants stay this small, so that the file does. Larger tensors are inputs.
constexpr uint64_t kMaxConstantBytes = 160;

const Op& AnyOp(Random& random) {
  static const std::vector<const Op*> ops = AllOps();
  return *random.Among(ops);
}

DType TypeAmong(TypeSet set, Random& random) {
  for (;;) {
    const DType type = TypeOfCode(random.Between(1, kTypeCount - 1));
    if (Has(set, type)) return type;
  }
}

Dims AnyDims(Random& random) {
  Dims dims(random.Below(5));
  for (int64_t& dim : dims) dim = random.OneIn(12) ? random.Between(0, 40) : random.Between(1, 4);
  if (!dims.empty() && random.OneIn(24)) random.Among(dims) = random.Among({513, 1025, 16385, 32769});
  return dims;
}

Array SmallArray(DType type, Random& random) {
  const Dims dims = random.Among<Dims>({{}, {1}, {1}, {0}, {3}, {2, 2}, {2, 1, 3}});
  return RandomArray(type, dims, -3, 3, random);
}

// A sparse initializer that lists every element.
std::string SparseField(std::string_view name, const Array& array) {
  Dims indices(CountOf(array.dims));
  std::iota(indices.begin(), indices.end(), 0);
  std::string sparse = BytesField(1, TensorMessage(name, {array.type, {std::ssize(indices)}, array.bytes})) +
                       BytesField(2, TensorMessage("", Int64s(indices)));
  for (const int64_t dim : array.dims) sparse += IntField(3, dim);
  return BytesField(15, sparse);
}

// Builds one node from an operator's signature, over the tensors that a model has.
class NodeProposal {
 public:
  NodeProposal(const std::vector<const Value*>& values, int64_t opset, Random& random)
      : values_(values), opset_(opset), random_(random) {}

  // Graph fields that define `output`.
  std::string Build(const std::string& output) {
    const Op& op = AnyOp(random_);
    const Version* const version = VersionAt(op, opset_);
    version_ = version != nullptr ? *version : op.versions.back();
    std::vector<std::string> inputs;
    for (const InputSpec& spec : op.inputs) {
      if (spec.since > version_.since) break;
      const size_t count = spec.is(InputSpec::kVariadic) ? random_.Between(1, 4) : 1;
      for (size_t i = 0; i < count; ++i)
        inputs.push_back(spec.is(InputSpec::kOptional) && random_.OneIn(2) ? "" : Operand(spec));
    }
    std::string attributes;
    for (const AttributeSpec& spec : op.attributes) {
      if (spec.since > version_.since || spec.until < version_.since) continue;
      const bool stands_in = spec.input != AttributeSpec::kNoInput;
      const size_t chances = stands_in && spec.input < inputs.size() ? 30 : inputs.empty() ? 6 : 2;
      if (spec.required || random_.OneIn(chances)) attributes += Attribute(spec);
    }
    return fields_ + NodeField(op.name, inputs, output, attributes);
  }

  std::string NewName() { return "t" + std::to_string(random_.Below(100000)); }

 private:
  // Later values are likelier, so that chains grow.
  const Value* Existing(TypeSet types) {
    for (int tries = 0; tries < 6 && !values_.empty(); ++tries) {
      const Value* const value =
          values_[std::max(random_.Below(values_.size()), random_.Below(values_.size()))];
      if (value->tensor.type == DType::kUnknown || Has(types, value->tensor.type)) return value;
    }
    return nullptr;
  }

  std::string Operand(const InputSpec& spec) {
    const bool is_first = spec.types == kT && first_.type == DType::kUnknown;
    const TypeSet types = spec.types != kT ? spec.types : is_first ? version_.types : SetOf(first_.type);
    const bool steers = spec.is(InputSpec::kSetting) || spec.types == types::kIndices;
    const Value* const value = random_.Below(8) < (is_first ? 7 : steers ? 2 : 3) ? Existing(types) : nullptr;
    if (value != nullptr) {
      if (is_first) first_ = value->tensor;
      return value->name;
    }
    const DType type = TypeAmong(types, random_);
    if (steers && spec.types != kT) {
      const Dims list = List();
      const Dims dims = list.size() == 1 && random_.OneIn(2) ? Dims() : Dims{std::ssize(list)};
      return Define(type == DType::kInt64
                        ? MakeArray(type, dims, list)
                        : MakeArray(type, dims, std::vector<int32_t>(list.begin(), list.end())));
    }
    const Dims dims = steers ? Dims() : is_first ? AnyDims(random_) : Broadcastable();
    if (is_first) first_ = {.type = type, .ranked = true, .dims = dims};
    if (type == DType::kString || ByteCount(type, dims) > kMaxConstantBytes ||
        random_.OneIn(is_first ? 2 : 4))
      return Declare(type, dims);
    return Define(RandomArray(type, dims, random_.Among({-3, 1}), 4, random_));
  }

  Dims Broadcastable() {
    Dims dims(first_.dims.begin() + (random_.OneIn(2) ? 0 : random_.Between(0, std::ssize(first_.dims))),
              first_.dims.end());
    for (int64_t& dim : dims) {
      if (!IsKnown(dim) || random_.OneIn(3)) dim = 1;
    }
    return dims;
  }

  // Axes, pads, a shape or the like. A node's lists are often of one length.
  Dims List() {
    const int64_t rank = std::ssize(first_.dims);
    if (list_length_ < 0 || random_.OneIn(4))
      list_length_ = random_.Among<int64_t>({0, 1, 1, 1, 2, rank, rank, 2 * rank, 2 * rank});
    Dims list(list_length_);
    const size_t kind = random_.Below(4);
    for (int64_t i = 0; i < list_length_; ++i) {
      list[i] = kind == 0 ? i : kind == 1 ? random_.Between(0, 4) : ProposeInteger(random_);
      if (kind == 2 && i < rank && IsKnown(first_.dims[i])) list[i] = first_.dims[i];
      std::swap(list[i], list[random_.Between(0, i)]);
    }
    return list;
  }

  std::string Define(const Array& array) {
    std::string name = NewName();
    fields_ += random_.OneIn(12) ? SparseField(name, array) : InitializerField(name, array);
    // As a default, it is not a constant.
    if (random_.OneIn(6)) fields_ += BytesField(11, BytesField(1, name));
    return name;
  }

  std::string Declare(DType type, const Dims& dims) {
    Shape shape;
    for (const int64_t dim : dims)
      shape.push_back(random_.OneIn(4) ? random_.Among({"n", "m", "?"}) : std::to_string(dim));
    std::string name = NewName();
    fields_ += InputField(name, type, shape);
    return name;
  }

  std::string Attribute(const AttributeSpec& spec) {
    switch (spec.type) {
      case AttributeType::kInt:
        return IntAttribute(spec.name, spec.name == std::string_view("to") ? random_.Between(1, 16)
                                       : random_.OneIn(4)                  ? ProposeInteger(random_)
                                                                           : random_.Between(0, 1));
      case AttributeType::kInts: return IntsAttribute(spec.name, List());
      case AttributeType::kFloat:
        return FloatAttribute(spec.name, static_cast<float>(ProposeInteger(random_)));
      case AttributeType::kString:
        return StringAttribute(spec.name, random_.Among({"constant", "reflect", "edge", "wrap"}));
      case AttributeType::kTensor:
        return TensorAttribute(spec.name, SmallArray(TypeAmong(version_.types, random_), random_));
      case AttributeType::kGraph: return GraphAttribute(spec.name, Branch());
      default: return {};
    }
  }

  // A branch takes no inputs, so one whose node declares some is simply refused.
  std::string Branch() {
    if (const Value* const outer = random_.OneIn(3) ? Existing(types::kAll25) : nullptr)
      return OutputField(outer->name);
    const std::string result = NewName();
    return NodeProposal(values_, opset_, random_).Build(result) + OutputField(result);
  }

  const std::vector<const Value*>& values_;
  int64_t opset_;
  Random& random_;
  Version version_{};
  // The first operand of the operator's own type.
  Tensor first_;
  int64_t list_length_ = -1;
  std::string fields_;
};

// The entries of a tensor's typed field, each packed or not.
std::string TypedFields(const Array& array, Random& random) {
  const bool floats = Has(SetOf(DType::kFloat32, DType::kComplex64), array.type);
  if (floats || Has(SetOf(DType::kFloat64, DType::kComplex128), array.type))
    return BytesField(floats ? 4 : 10, std::string(array.bytes.begin(), array.bytes.end()));
  const bool is_unsigned = Has(SetOf(DType::kUint32, DType::kUint64), array.type);
  const uint32_t field = array.type == DType::kInt64 ? 7 : is_unsigned ? 11 : 5;
  std::string fields;
  for (size_t i = 0; i < array.bytes.size() / SizeOf(array.type); ++i) {
    const int64_t number = ProposeInteger(random);
    fields += array.type == DType::kString ? BytesField(6, ProposeWord(random))
              : random.OneIn(2)            ? IntField(field, number)
                                           : BytesField(field, Varint(number));
  }
  return fields;
}

}  // namespace

int64_t ProposeInteger(Random& random) {
  if (!random.OneIn(6)) return random.Between(-2, 4);
  if (random.OneIn(2)) return random.Between(-9, 70);
  const auto edge = random.Among<int64_t>({1 << 9, 1 << 12, 1 << 14, 1 << 16, INT32_MAX, UINT32_MAX, kMaxDim,
                                           -SymbolicDim(1), -SymbolicDim(1 << 20), INT64_MAX - 1});
  const int64_t near = edge + random.Between(-1, 1);
  return random.OneIn(2) ? near : -near - random.Between(0, 1);
}

std::string ProposeWord(Random& random) {
  if (random.OneIn(2)) return AnyOp(random).name;
  return random.Among(
      {"",       "n",    "constant",   "reflect", "edge", "wrap",         "location", "offset",
       "length", "8",    "../w.bin",   "ai.onnx", "Conv", "MaxPool",      "MatMul",   "Gemm",
       "Pow",    "Relu", "ReduceMean", "strides", "pads", "kernel_shape", "auto_pad", "SAME_UPPER"});
}

std::string ProposeTensorMessage(Random& random) {
  const Array array = SmallArray(TypeAmong(types::kAll25, random), random);
  if (random.OneIn(3)) return TensorMessage("", array);
  return TensorHeader("", array.type, array.dims) +
         (random.OneIn(6) ? ExternalFields("w.bin") : TypedFields(array, random));
}

std::string ProposeNode(std::string_view model, Random& random) {
  // Analysis tells the types and shapes, and leaves what it had found if it fails.
  const MemoryLimit limit(uint64_t{256} << 10);
  ModelProto proto;
  const bool decoded = DecodeModel(model, proto).ok();
  FakeHost host;
  Graph graph;
  if (decoded) static_cast<void>(Analyse(host, proto, {}, graph));
  std::vector<const Value*> values;
  for (const Value& value : graph.values) {
    const bool is_operand = value.origin == Value::Origin::kInput || value.origin == Value::Origin::kComputed;
    if (is_operand && value.frame == 0 && !value.name.empty()) values.push_back(&value);
  }
  NodeProposal proposal(values, decoded ? proto.opsets[0].version : kMaxOpset, random);
  const std::string output = proposal.NewName();
  if (!random.OneIn(4)) return proposal.Build(output) + OutputField(output);
  std::vector<std::string> names;
  names.reserve(values.size());
  for (const Value* value : values) names.push_back(value->name);
  return ProposeForeignNode(names, output, random) + OutputField(output);
}

}  // namespace scanpad::test
