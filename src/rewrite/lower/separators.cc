#include "rewrite/lower/separators.h"

#include <algorithm>

#include "rewrite/lower/quantized.h"

namespace scanpad::rewrite {
namespace {

// Max takes these at every opset, and every runtime has it for them.
constexpr TypeSet kMaxTypes = SetOf(DType::kFloat32) | SetOf(DType::kFloat16);

// From this opset on, the QuantizeLinear that the optimiser adds has an `output_dtype`, which it then
// contradicts.
constexpr int64_t kOutputDtypeOpset = 21;

bool IsData(Ref ref) { return ref.kind == Ref::Kind::kInput && ref.index == kData; }

// Concat takes no scalar, and CoreML takes no Concat of one input.
bool NeedsMax(const Site& site, const Restrictions& restrictions) {
  if (site.ranked && site.dims.empty()) return true;
  return Has(kMaxTypes, site.type) && restrictions.forbids(Feature::kConcatOfOne);
}

class Separator {
 public:
  Separator(const Site& site, const Restrictions& restrictions, Replacement& replacement)
      : replacement_(replacement),
        is_max_(NeedsMax(site, restrictions)),
        axis_(site.dims.size() > 1 ? 1 : 0) {}

  void PutLast(const char* purpose) {
    replacement_.Add(StepOn(replacement_.result()));
    Describe("followed", purpose);
  }

  void PutFirst(const char* purpose) {
    for (Step& step : replacement_.steps) {
      for (Ref& input : step.inputs) {
        if (input.kind == Ref::Kind::kStep) ++input.index;
        if (IsData(input)) input = {Ref::Kind::kStep, 0};
      }
    }
    replacement_.steps.insert(replacement_.steps.begin(), StepOn(Ref::To(kData)));
    Describe("preceded", purpose);
  }

 private:
  [[nodiscard]] Step StepOn(Ref data) const {
    return is_max_ ? Step{"Max", {data, data}, {}} : Step{"Concat", {data}, IntAttribute("axis", axis_)};
  }

  void Describe(const char* relation, const char* purpose) {
    Append(replacement_.description, "{}{} by a {}, so that onnxruntime {}",
           replacement_.description.empty() ? "" : "; ", relation, is_max_ ? "Max" : "Concat", purpose);
  }

  Replacement& replacement_;
  bool is_max_;
  int64_t axis_;
};

// Whether `node` is a DequantizeLinear with as many inputs and outputs as ONNX allows.
bool IsDequantize(const Node& node) {
  const NodeProto& proto = *node.proto;
  return node.callee == 0 && proto.op_type == "DequantizeLinear" && proto.outputs.size() == 1 &&
         (proto.inputs.size() == 2 || proto.inputs.size() == 3);
}

// Whether the optimiser might move a DequantizeLinear past the step. The node's own operator does not count,
// since the original model had it too.
bool MayLetDequantizePass(const Step& step) { return !step.is_original && !KeepsApart(step.op_type); }

void SeparateFromDequantize(const Dataflow& dataflow, const Node& node, const Site& site,
                            const Replacement& replacement, Separator& separator) {
  constexpr const char* kPurpose = "does not move a DequantizeLinear past it";
  const std::vector<Step>& steps = replacement.steps;
  const ValueId result = dataflow.graph().Resolve(node.results[0]);
  const auto all_readers = [&](const auto& holds) {
    return !dataflow.IsOutput(result) &&
           std::ranges::all_of(dataflow.ReadersOf(result), [&](const Node* reader) {
             return reader->frame == node.frame && holds(reader);
           });
  };
  if (steps.empty()) {
    if (!all_readers([](const Node* reader) { return KeepsApart(*reader); })) separator.PutLast(kPurpose);
  } else if (IsQuantized(dataflow, node, site)) {
    // KeepQuantized gives each step but the last a QuantizeLinear, and the optimiser then adds none.
    if (MayLetDequantizePass(steps.back()) &&
        !all_readers([](const Node* reader) { return IsOp(reader, "QuantizeLinear"); }))
      separator.PutLast(kPurpose);
  } else if (std::ranges::any_of(steps, [](const Step& step) {
               return IsData(step.inputs[0]) && MayLetDequantizePass(step);
             })) {
    separator.PutFirst(kPurpose);
  }
}

// Whether the replacement of a Pad may leave a Concat as the shape of a Reshape.
bool MayConcatShape(const Dataflow& dataflow, const Node& pad, const Replacement& replacement) {
  if (!replacement.steps.empty() && std::string_view(replacement.steps.back().op_type) != "Concat")
    return false;
  const ValueId result = dataflow.graph().Resolve(pad.results[0]);
  return std::ranges::any_of(dataflow.ReadersOf(result), [&](const Node* reader) {
    return IsOp(reader, "Reshape") && reader->inputs.size() == 2 && reader->inputs[1] == result;
  });
}

// The node as it is, as a step.
Step OriginalStep(const char* op_type, const Node& node) {
  Step step{op_type, {}, {}, true};
  for (uint32_t i = 0; i < node.proto->inputs.size(); ++i) step.inputs.push_back({Ref::Kind::kInput, i});
  for (const AttributeProto& attribute : node.proto->attributes) {
    // The Editor copies the attributes that ONNX ignores.
    if (!attribute.name.starts_with("__"))
      step.attributes += BytesField(field::kNodeAttribute, attribute.message);
  }
  return step;
}

}  // namespace

void AddSeparators(const Dataflow& dataflow, const Node& node, const Site& site,
                   const Restrictions& restrictions, Replacement& replacement) {
  Separator separator(site, restrictions, replacement);
  if (site.Has(Feature::kPadBeforePool) && replacement.has("Pad"))
    separator.PutLast("does not fuse it into a pool");
  if (site.op == Feature::kPad && MayConcatShape(dataflow, node, replacement))
    separator.PutLast("does not fuse it into a Reshape");
  if (replacement.steps.empty() && dataflow.has_identity_transpose() && site.dims.size() == 2)
    separator.PutLast("does not fuse a Transpose into a Gemm");
  // The separator of a flip stands further up. See ExposedDequantizers.
  if (site.op != Feature::kBackwardSlice && dataflow.neighbours().MayBeDequantized(node.inputs[kData]))
    SeparateFromDequantize(dataflow, node, site, replacement, separator);
}

bool MayFuseTransposeIntoMatMul(const Dataflow& dataflow, const Node& node,
                                const Restrictions& restrictions) {
  // Builder::Gather adds Transposes of its own.
  if (!dataflow.has_transpose() && !restrictions.forbids(Feature::kGatherAlongRow)) return false;
  if (!IsOp(&node, "MatMul") || node.proto->inputs.size() != 2 || node.proto->outputs.size() != 1)
    return false;
  const auto is_vector = [&](ValueId id) {
    return id != kNoValue && dataflow.graph().values[id].tensor.dims.size() == 1;
  };
  return is_vector(node.inputs[1]) && node.inputs[0] != kNoValue && !is_vector(node.inputs[0]);
}

Replacement SeparateMatMul(const Dataflow& dataflow, const Node& node) {
  Replacement replacement;
  replacement.Add(OriginalStep("MatMul", node));
  Site site;
  site.dims = dataflow.graph().values[node.inputs[0]].tensor.dims;
  // It is a Concat for every target, since the optimiser does move a Transpose past a Max.
  Separator(site, {}, replacement).PutFirst("does not fuse a Transpose into it");
  return replacement;
}

void ExposedDequantizers::AddRemoved(const Node& node) {
  const bool reads_dims = (IsOp(&node, "Shape") || IsOp(&node, "Size")) && node.op != nullptr;
  if (!reads_dims || dataflow_.graph().frames[node.frame].opset < kOutputDtypeOpset) return;
  const ValueId data = node.inputs[kData];
  // The optimiser adds no QuantizeLinear right after a DequantizeLinear, or beside the model's own.
  if (IsOp(dataflow_.ProducerOf(data), "DequantizeLinear") ||
      std::ranges::any_of(dataflow_.ReadersOf(data),
                          [](const Node* reader) { return IsOp(reader, "QuantizeLinear"); }))
    return;
  AddSourcesOf(data);
}

void ExposedDequantizers::AddSourcesOf(ValueId value) {
  std::vector<ValueId> pending = {value};
  while (!pending.empty()) {
    const ValueId id = pending.back();
    pending.pop_back();
    if (id == kNoValue || is_exposed_[id] || !dataflow_.neighbours().MayBeDequantized(id)) continue;
    is_exposed_[id] = true;
    const Node* const producer = dataflow_.ProducerOf(id);
    if (producer == nullptr || IsDequantize(*producer)) continue;
    pending.insert(pending.end(), producer->inputs.begin(), producer->inputs.end());
    for (const Block& branch : producer->branches)
      pending.insert(pending.end(), branch.results.begin(), branch.results.end());
  }
}

bool ExposedDequantizers::Contains(const Node& node) const {
  return IsDequantize(node) && is_exposed_[node.results[0]];
}

Replacement ExposedDequantizers::Separate(const Node& node, const Restrictions& restrictions) const {
  Replacement replacement;
  replacement.Add(OriginalStep("DequantizeLinear", node));
  const Tensor& result = dataflow_.graph().values[node.results[0]].tensor;
  Site site;
  site.type = result.type;
  // A result of unknown rank may be a scalar, so it counts as one.
  site.ranked = true;
  site.dims = result.dims;
  Separator(site, restrictions, replacement).PutLast("does not quantize the nodes after it");
  return replacement;
}

}  // namespace scanpad::rewrite
