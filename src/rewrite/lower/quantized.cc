#include "rewrite/lower/quantized.h"

#include <algorithm>

namespace scanpad::rewrite {
namespace {

// The scale and zero point of a QuantizeLinear or DequantizeLinear.
struct Quantization {
  Constant scale;
  Constant zero_point;

  [[nodiscard]] bool SameAs(const Quantization& other) const {
    return scale.message == other.scale.message && zero_point.message == other.zero_point.message;
  }
};

Constant ScalarOf(const Tensor& tensor) {
  return Constant::Filled(tensor.type, {}, {tensor.elements<char>(), SizeOf(tensor.type)});
}

const Tensor* InputOf(const Graph& graph, const Node& node, size_t index) {
  return index < node.inputs.size() && node.inputs[index] != kNoValue
             ? &graph.values[node.inputs[index]].tensor
             : nullptr;
}

// The scale and zero point of `node`. Nothing if they are not known, or if there is a scale for each channel,
// since onnxruntime's optimiser fails on a Concat that is quantized like that.
std::optional<Quantization> ReadQuantization(const Graph& graph, const Node& node, const Site& site) {
  const Tensor* const scale = InputOf(graph, node, 1);
  const Tensor* const zero_point = InputOf(graph, node, 2);
  if (scale == nullptr || !scale->has_elements() || scale->count() != 1 || scale->type != site.type)
    return {};
  if (node.results.empty() || InputOf(graph, node, 0) == nullptr) return {};
  const DType type =
      graph.values[IsOp(&node, "QuantizeLinear") ? node.results[0] : node.inputs[0]].tensor.type;
  // QuantizeLinear cannot give int32.
  if (type == DType::kUnknown || SizeOf(type) > 2) return {};
  if (zero_point != nullptr && (!zero_point->has_elements() || zero_point->count() != 1)) return {};
  const std::string zero(SizeOf(type), '\0');
  return Quantization{ScalarOf(*scale),
                      zero_point != nullptr ? ScalarOf(*zero_point) : Constant::Filled(type, {}, zero)};
}

// Quantizing twice in the same way is the same as once. So if every reader quantizes the result alike,
// the inner steps can too. Otherwise the input's quantization is exact for copies of the data, and for 0.
std::optional<Quantization> ChooseQuantization(const Dataflow& dataflow, const Node& node, const Site& site) {
  const Graph& graph = dataflow.graph();
  const std::vector<const Node*>& readers = dataflow.ReadersOf(node.results[0]);
  std::optional<Quantization> common;
  for (const Node* reader : readers) {
    std::optional<Quantization> own;
    if (IsOp(reader, "QuantizeLinear") && reader->inputs[0] == node.results[0])
      own = ReadQuantization(graph, *reader, site);
    const bool agrees = own && (!common || common->SameAs(*own)) && !dataflow.IsOutput(node.results[0]);
    common = agrees ? std::move(own) : std::nullopt;
    if (!common) break;
  }
  if (common || (site.mode == PadMode::kConstant && !site.fills_with_zero())) return common;
  return ReadQuantization(graph, *dataflow.ProducerOf(node.inputs[kData]), site);
}

class Requantizer {
 public:
  Requantizer(Quantization quantization, DType data_type, Replacement& replacement)
      : replacement_(replacement),
        data_type_(data_type),
        scale_(replacement.Add(std::move(quantization.scale))),
        zero_point_(replacement.Add(std::move(quantization.zero_point))) {}

  void Run() {
    std::vector<Step> steps = std::exchange(replacement_.steps, {});
    for (size_t i = 0; i < steps.size(); ++i) {
      Step& step = steps[i];
      const std::string_view op_type = step.op_type;
      const bool moves_data = op_type != "Shape" && HoldsData(step.inputs[0]);
      for (Ref& input : step.inputs) {
        if (input.kind == Ref::Kind::kStep) {
          input = new_refs_[input.index];
        } else if (op_type != "Pad" && IsBorder(input)) {  // A quantized Pad takes its value as a float.
          input = Requantize(input);
        }
      }
      const Ref result = replacement_.Add(std::move(step));
      holds_data_.push_back(moves_data);
      new_refs_.push_back(moves_data && i + 1 < steps.size() ? Requantize(result) : result);
    }
  }

 private:
  [[nodiscard]] bool IsBorder(Ref ref) const {
    if (ref.kind == Ref::Kind::kInput) return ref.index == kValue;
    return ref.kind == Ref::Kind::kConstant && replacement_.constants[ref.index].type == data_type_;
  }

  // Whether `ref` holds the Pad's elements, rather than indices or a shape. It is an input of a step from
  // before Run.
  [[nodiscard]] bool HoldsData(Ref ref) const {
    if (ref.kind == Ref::Kind::kStep) return holds_data_[ref.index];
    return IsBorder(ref) || (ref.kind == Ref::Kind::kInput && ref.index == kData);
  }

  Ref Requantize(Ref floats) {
    const Ref integers = replacement_.Add(Step{"QuantizeLinear", {floats, scale_, zero_point_}, {}});
    return replacement_.Add(Step{"DequantizeLinear", {integers, scale_, zero_point_}, {}});
  }

  Replacement& replacement_;
  DType data_type_;
  Ref scale_;
  Ref zero_point_;
  // By original step: whether its result is data, and what its readers now read.
  std::vector<bool> holds_data_;
  std::vector<Ref> new_refs_;
};

}  // namespace

bool IsQuantized(const Dataflow& dataflow, const Node& node, const Site& site) {
  const auto quantizes = [](const Node* reader) { return IsOp(reader, "QuantizeLinear"); };
  return site.op == Feature::kPad && site.is_static() &&
         IsOp(dataflow.ProducerOf(node.inputs[kData]), "DequantizeLinear") &&
         std::ranges::any_of(dataflow.ReadersOf(node.results[0]), quantizes);
}

Status KeepQuantized(const Dataflow& dataflow, const Node& node, const Site& site, Replacement& replacement) {
  if (replacement.steps.empty() || !IsQuantized(dataflow, node, site)) return {};
  const bool is_one_plain_step = replacement.steps.size() == 1 && !replacement.has("Concat");
  if (is_one_plain_step) return {};
  std::optional<Quantization> quantization = ChooseQuantization(dataflow, node, site);
  if (!quantization) {
    return Unsupported(
        "it is quantized, and its replacement cannot be: that needs one constant scale for the whole tensor, "
        "and for a value other than 0, readers that all quantize the result alike");
  }
  Requantizer(std::move(*quantization), site.type, replacement).Run();
  replacement.description += ", each between a DequantizeLinear and a QuantizeLinear";
  return {};
}

}  // namespace scanpad::rewrite
