// Nodes that scanpad only inspects. They are loosely formed, since no rule may rely on a valid one.
#include "fuzz/propose.h"
#include "support/messages.h"

namespace scanpad::test {
namespace {

// At least one for each rule.
const char* AnyOperator(Random& random) {
  return random.Among({"Abs",
                       "AffineGrid",
                       "ArgMax",
                       "Attention",
                       "AveragePool",
                       "BatchNormalization",
                       "Col2Im",
                       "Compress",
                       "Conv",
                       "ConvTranspose",
                       "DFT",
                       "DepthToSpace",
                       "DequantizeLinear",
                       "Det",
                       "Dropout",
                       "DynamicQuantizeLinear",
                       "Einsum",
                       "GatherElements",
                       "GatherND",
                       "Gemm",
                       "GlobalMaxPool",
                       "GridSample",
                       "HannWindow",
                       "LSTM",
                       "LayerNormalization",
                       "Loop",
                       "MatMul",
                       "MaxPool",
                       "MaxUnpool",
                       "MelWeightMatrix",
                       "Multinomial",
                       "NonZero",
                       "OneHot",
                       "Pow",
                       "QLinearConv",
                       "QuantizeLinear",
                       "RMSNormalization",
                       "RandomNormal",
                       "ReduceMin",
                       "ReduceProd",
                       "Resize",
                       "RoiAlign",
                       "STFT",
                       "Scan",
                       "SpaceToDepth",
                       "Split",
                       "Sqrt",
                       "Tile",
                       "TopK"});
}

Dims AnyInts(Random& random) {
  Dims values(random.Among({1, 1, 2, 2, 3, 4}));
  for (int64_t& value : values) value = random.OneIn(6) ? ProposeInteger(random) : random.Between(0, 3);
  return values;
}

std::string AnyAttribute(Random& random) {
  if (random.OneIn(5)) {
    return StringAttribute(
        random.Among({"auto_pad", "equation", "keep_aspect_ratio_policy"}),
        random.Among({"SAME_UPPER", "VALID", "not_larger", "ij,jk", "...i,i...->...", "ii->i"}));
  }
  return IntsAttribute(
      random.Among(
          {"axes",           "axis",         "batch_dims", "blocksize",       "ceil_mode",        "dilations",
           "group",          "inverse",      "keepdims",   "kernel_shape",    "num_scan_inputs",  "onesided",
           "output_padding", "output_shape", "pads",       "scan_input_axes", "scan_output_axes", "shape",
           "split",          "strides"}),
      AnyInts(random));
}

// It gives its inputs but the first, and one of them again, doubled in length.
std::string Body(const std::string& prefix, size_t input_count) {
  std::string body = NodeField("Concat", {prefix + "0", prefix + "0"}, prefix, IntAttribute("axis", 0));
  for (size_t i = 0; i < input_count; ++i) {
    body += BytesField(11, BytesField(1, prefix + std::to_string(input_count - 1 - i)));
    if (i > 0) body += OutputField(i + 1 < input_count ? prefix + std::to_string(i) : prefix);
  }
  return body + OutputField(prefix);
}

}  // namespace

std::string ProposeForeignNode(const std::vector<std::string>& tensors, const std::string& output,
                               Random& random) {
  std::string fields;
  std::vector<std::string> inputs(random.Between(1, 4));
  for (size_t i = 0; i < inputs.size(); ++i) {
    inputs[i] = output + "i" + std::to_string(i);
    const Dims list = AnyInts(random);
    Shape shape;
    for (const int64_t dim : list) shape.push_back(dim == 0 ? "n" : std::to_string(dim));
    switch (random.Below(tensors.empty() ? 4 : 6)) {
      case 0: fields += InitializerField(inputs[i], Int64s(list)); break;
      case 1:
        fields += InitializerField(inputs[i], Floats(std::vector<float>(list.begin(), list.end())));
        break;
      case 2:
      case 3: fields += InputField(inputs[i], DType::kFloat32, shape); break;
      default: inputs[i] = random.OneIn(4) ? "" : random.Among(tensors);
    }
  }
  const std::string_view op_type = AnyOperator(random);
  std::string rest;
  for (size_t i = random.Below(5); i > 0; --i) rest += AnyAttribute(random);
  for (size_t i = random.Below(3); i > 0; --i) rest += BytesField(2, output + "o" + std::to_string(i));
  if (op_type == "Loop" || op_type == "Scan")
    rest += GraphAttribute("body", Body(output + "b", inputs.size()));
  return fields + NodeField(op_type, inputs, output, rest);
}

}  // namespace scanpad::test
