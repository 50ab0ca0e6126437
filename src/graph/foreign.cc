#include "graph/foreign.h"

#include <algorithm>

#include "onnx/tensor_data.h"
#include "ops/operands.h"

namespace scanpad {
namespace {

// Each name has a space on both sides.
constexpr std::string_view kKeepLayout =
    " Abs BatchNormalization Dropout Elu Erf Gelu GroupNormalization HardSigmoid HardSwish "
    "InstanceNormalization"
    " LayerNormalization LeakyRelu LogSoftmax Mish PRelu RMSNormalization Reciprocal Relu Round "
    "ScatterElements"
    " ScatterND Selu Sigmoid Sign Softmax Softplus Sqrt Tanh Trilu ";

class Foreign {
 public:
  Foreign(const Node& node, Graph& graph) : node_(node), graph_(graph) {}

  // Leaves `result` unranked if it does not know the operator or the inputs.
  void Infer(Tensor& result) {
    const std::string_view type = node_.proto->op_type;
    const bool keeps_layout = type.find(' ') == std::string_view::npos &&
                              kKeepLayout.find(Format(" {} ", type)) != std::string_view::npos;
    const bool is_pool = type == "MaxPool" || type == "AveragePool";
    const bool has_two = type == "MatMul" || type == "Gemm" || type == "Conv" || type == "Pow";
    if (!keeps_layout && !is_pool && !has_two && type != "ReduceMean") return;
    result.type = Input(0).type;
    if (!Input(0).ranked || (has_two && !Input(1).ranked)) return;
    result.SetDims(Input(0).dims);
    bool known = true;
    if (type == "Pow") known = Broadcast(Input(1).dims, result).ok();
    if (type == "MatMul") known = MatMul(result);
    if (type == "Gemm") known = Gemm(result);
    if (type == "Conv" || is_pool) known = Slide(is_pool, result);
    if (type == "ReduceMean") known = ReduceMean(result);
    if (!known) result = {.type = result.type, .dims = {}, .buffer = {}};
  }

 private:
  [[nodiscard]] const Tensor& Input(size_t i) const {
    return i < node_.inputs.size() && node_.inputs[i] != kNoValue ? graph_.values[node_.inputs[i]].tensor
                                                                  : absent_;
  }

  [[nodiscard]] const AttributeProto* Attribute(std::string_view name) const {
    const auto found = std::ranges::find(node_.proto->attributes, name, &AttributeProto::name);
    return found == node_.proto->attributes.end() ? nullptr : &*found;
  }

  // An int or a list of ints, or nothing.
  [[nodiscard]] Dims Ints(std::string_view name) const {
    const AttributeProto* const attribute = Attribute(name);
    Tensor tensor;
    const bool read = attribute != nullptr && ReadLayout(attribute->value, tensor).ok() &&
                      tensor.type == DType::kInt64 && tensor.count() <= IntList::kCapacity &&
                      ReadElements(attribute->value, graph_.strings, tensor).ok();
    return read ? Dims(tensor.elements<int64_t>(), tensor.elements<int64_t>() + tensor.count()) : Dims();
  }

  [[nodiscard]] int64_t Int(std::string_view name, size_t index, int64_t fallback) const {
    const Dims values = Ints(name);
    return index < values.size() ? std::clamp<int64_t>(values[index], 0, INT32_MAX) : fallback;
  }

  bool MatMul(Tensor& result) const {
    const DimsView left = Input(0).dims;
    const DimsView right = Input(1).dims;
    if (left.size() < 2 || right.size() < 2) return false;
    result.SetDims(left.first(left.size() - 2));
    if (!Broadcast(right.first(right.size() - 2), result).ok()) return false;
    result.dims.push_back(left[left.size() - 2]);
    result.dims.push_back(right.back());
    return true;
  }

  bool Gemm(Tensor& result) const {
    if (Input(0).rank() != 2 || Input(1).rank() != 2) return false;
    result.dims[0] = Input(0).dims[Int("transA", 0, 0) != 0 ? 1 : 0];
    result.dims[1] = Input(1).dims[Int("transB", 0, 0) != 0 ? 0 : 1];
    return true;
  }

  // A convolution or a pool.
  bool Slide(bool is_pool, Tensor& result) const {
    if (result.rank() < 3 || (!is_pool && Input(1).rank() != result.rank())) return false;
    if (!is_pool) result.dims[1] = Input(1).dims[0];
    const AttributeProto* const auto_pad = Attribute("auto_pad");
    const bool same = auto_pad != nullptr && auto_pad->value.message.find("SAME_") != std::string_view::npos;
    const size_t spatial = result.rank() - 2;
    for (size_t i = 0; i < spatial; ++i) {
      int64_t& dim = result.dims[2 + i];
      const int64_t kernel = is_pool ? Int("kernel_shape", i, 0) : Input(1).dims[2 + i];
      const int64_t stride = Int("strides", i, 1);
      if (kernel < 1 || kernel > INT32_MAX || stride < 1) return false;
      const int64_t change =
          same ? 0 : Int("pads", i, 0) + Int("pads", spatial + i, 0) - Int("dilations", i, 1) * (kernel - 1);
      if (!IsKnown(dim)) {
        dim = stride == 1 ? ShiftSymbolic(dim, change) : kUnknownDim;
      } else {
        dim = dim + change > 0 && Int("ceil_mode", 0, 0) == 0 ? (dim + change - 1) / stride + 1 : kUnknownDim;
      }
    }
    return true;
  }

  bool ReduceMean(Tensor& result) const {
    IntList axes(Ints("axes"));
    if (Input(1).type == DType::kInt64 && !axes.Read("axes", &Input(1)).ok()) return false;
    if (axes.size() == 0 || !axes.all_known() || !axes.NormaliseAxes(result.rank()).ok()) return false;
    for (const int64_t axis : axes.values()) result.dims[static_cast<size_t>(axis)] = 1;
    return Int("keepdims", 0, 1) != 0;
  }

  const Node& node_;
  Graph& graph_;
  Tensor absent_;
};

}  // namespace

void InferForeign(const Node& node, Graph& graph) {
  if (node.proto->domain.empty() && !node.results.empty())
    Foreign(node, graph).Infer(graph.values[node.results[0]].tensor);
}

}  // namespace scanpad
