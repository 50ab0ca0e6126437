#include "graph/analysis/declarations.h"

namespace scanpad {
namespace {

Status CheckInput(const Value& input) {
  const ValueInfoProto* const info = input.declared;
  if (info == nullptr) return {};
  if (!info->is_tensor)
    return Unsupported("it is a sequence, map or optional, and scanpad takes only tensors");
  if (info->elem_type != 0 && TypeOfCode(info->elem_type) == DType::kUnknown) {
    return Unsupported("its element type {} is not one that scanpad knows", info->elem_type);
  }
  if (info->dims.size() > kMaxRank)
    return Unsupported("it has rank {}, and the limit is {}", info->dims.size(), kMaxRank);
  return CheckSize(input.tensor.type, input.tensor.dims);
}

}  // namespace

int64_t Declarations::DimOf(const DimensionProto& dim) {
  if (dim.value >= 0) return dim.value <= kMaxDim ? dim.value : kUnknownDim;
  if (dim.symbol.empty() || dim.symbol.size() > kMaxSymbolBytes || dim.symbol == "?" ||
      static_cast<int64_t>(symbol_dims_.size()) == kMaxSymbols)
    return kUnknownDim;
  const auto [entry, is_new] = symbols_.emplace(dim.symbol, static_cast<uint32_t>(symbol_dims_.size()));
  if (is_new) {
    symbol_dims_.push_back(SymbolicDim(entry->second));
    graph_.symbols.emplace_back(dim.symbol);
  }
  return symbol_dims_[entry->second];
}

Tensor Declarations::LayoutOf(const Value& value) {
  Tensor layout;
  if (value.declared == nullptr) return layout;
  layout.type = TypeOfCode(value.declared->elem_type);
  layout.ranked = value.declared->has_shape && value.declared->dims.size() <= kMaxRank;
  if (!layout.ranked) return layout;
  for (const DimensionProto& dim : value.declared->dims) layout.dims.push_back(DimOf(dim));
  return layout;
}

Tensor Declarations::HintFor(const Value& value) {
  Tensor hint = LayoutOf(value);
  for (int64_t& dim : hint.dims) {
    if (IsKnown(dim) || SymbolOf(dim) < first_other_symbol_) dim = kUnknownDim;
  }
  return hint;
}

void Complete(const Tensor& declared, Tensor& tensor) {
  if (tensor.type == DType::kUnknown) tensor.type = declared.type;
  if (!declared.ranked) return;
  if (!tensor.ranked) tensor.SetDims(declared.dims);
  for (size_t axis = 0; tensor.rank() == declared.rank() && axis < tensor.rank(); ++axis) {
    if (tensor.dims[axis] == kUnknownDim) tensor.dims[axis] = declared.dims[axis];
  }
}

Status Declarations::Fix(const FixedDims& fixed, const NameMap& names) {
  const auto found = names.find(fixed.input);
  if (found == names.end() || graph_.values[found->second].origin != Value::Origin::kInput) {
    std::string list;
    for (const GraphInput& input : graph_.inputs) AppendListed(list, Quoted{graph_.values[input.value].name});
    return InvalidArgument("inputDims names {}, but the inputs are {}", Quoted{fixed.input}, list);
  }
  Value& value = graph_.values[found->second];
  value.tensor = LayoutOf(value);
  Tensor given;
  given.SetDims(fixed.dims);
  if (!Fits(given, value.tensor)) {
    return InvalidArgument("inputDims gives {} the dims {}, but the model declares {}", Quoted{fixed.input},
                           fixed.dims, LayoutText(graph_, value.tensor));
  }
  value.tensor.SetDims(fixed.dims);
  return {};
}

Status Declarations::DeclareInputs(const std::vector<FixedDims>& input_dims) {
  NameMap names;
  // `input_dims` may name an input that the selected part leaves out, since its dims can still give lengths
  // to symbols that other inputs share.
  for (const ValueId id : graph_.main.inputs) names.emplace(graph_.values[id].name, id);
  for (const GraphInput& input : graph_.inputs) names.emplace(graph_.values[input.value].name, input.value);
  for (const FixedDims& fixed : input_dims) SCANPAD_TRY(Fix(fixed, names));
  // A symbol takes the length that the caller gave it, in every input that has it. If the caller gave
  // it two lengths it stays unknown, since runtimes do not check that dims of one name are equal.
  for (const FixedDims& fixed : input_dims) {
    const ValueInfoProto* const info = graph_.values[names.find(fixed.input)->second].declared;
    for (size_t axis = 0; info != nullptr && axis < info->dims.size() && axis < fixed.dims.size(); ++axis) {
      const auto symbol = symbols_.find(info->dims[axis].symbol);
      if (symbol == symbols_.end()) continue;
      int64_t& symbol_dim = symbol_dims_[symbol->second];
      symbol_dim = symbol_dim == SymbolicDim(symbol->second) || symbol_dim == fixed.dims[axis]
                       ? fixed.dims[axis]
                       : kUnknownDim;
    }
  }
  for (const GraphInput& input : graph_.inputs) {
    Value& value = graph_.values[input.value];
    if (!value.tensor.ranked) value.tensor = LayoutOf(value);
    if (input.fallback != kNoValue) {
      const Tensor& fallback = graph_.values[input.fallback].tensor;
      if (!Fits(fallback, value.tensor)) {
        return InvalidModel("the input {} is declared {}, but its default is {}", Quoted{value.name},
                            LayoutText(graph_, value.tensor), LayoutText(graph_, fallback));
      }
      if (value.tensor.type == DType::kUnknown) value.tensor.type = fallback.type;
    }
  }
  first_other_symbol_ = std::ssize(symbol_dims_);
  return {};
}

void Declarations::DeclareOutputs(const std::vector<ValueId>& declared) {
  for (size_t i = 0; i < declared.size(); ++i) {
    Tensor& layout = graph_.outputs[i].layout;
    layout = graph_.values[graph_.main.results[i]].tensor;
    layout.buffer = {};
    Complete(LayoutOf(graph_.values[declared[i]]), layout);
  }
}

Status CheckInputsRunnable(const Graph& graph) {
  for (const GraphInput& input : graph.inputs) {
    const Value& value = graph.values[input.value];
    SCANPAD_TRY(CheckInput(value).In(Format("input {}", Quoted{value.name})));
  }
  return {};
}

Status CheckOutputTypes(const std::vector<ValueId>& declared, const Graph& graph) {
  for (size_t i = 0; i < declared.size(); ++i) {
    const Value& value = graph.values[declared[i]];
    const DType type = DeclaredType(value);
    if (type == DType::kUnknown || type == graph.outputs[i].layout.type) continue;
    return InvalidModel("the output {} is declared {}, but the graph makes it {}", Quoted{value.name}, type,
                        graph.outputs[i].layout.type);
  }
  return {};
}

}  // namespace scanpad
