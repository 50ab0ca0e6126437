#include "rewrite/edit/declared_shapes.h"

#include <algorithm>

#include "onnx/encode.h"
#include "onnx/fields.h"

namespace scanpad::rewrite {
namespace {

// The field numbers that lead from a ValueInfoProto to its dims.
constexpr std::array kPath = {field::kValueType, field::kTypeTensor, field::kTypeShape, field::kShapeDim};
constexpr size_t kShapeDepth = 2;

// The messages that the first `depth` fields of kPath lead to.
std::vector<std::string_view> FollowPath(const ValueInfoProto& declared, size_t depth) {
  std::vector<std::string_view> messages = {declared.message};
  for (size_t level = 0; level < depth; ++level) {
    for (const std::string_view outer : std::exchange(messages, {})) {
      for (const std::string_view inner : ContentsOf(outer, kPath[level])) messages.push_back(inner);
    }
  }
  return messages;
}

// Makes a declared dim a number, or leaves it with neither number nor name if `dim` is not known.
void SetDim(const ValueInfoProto& declared, size_t axis, int64_t dim, Edits& edits) {
  const std::vector<std::string_view> messages = FollowPath(declared, kPath.size());
  if (messages.size() != declared.dims.size()) return;
  const std::string others = FieldsExcept(messages[axis], {field::kDimValue, field::kDimParam});
  edits.Replace(messages[axis],
                BytesField(field::kShapeDim, (IsKnown(dim) ? IntField(field::kDimValue, dim) : "") + others));
}

// Adds what is missing of kPath to the innermost message that is there.
void AddShape(const ValueInfoProto& declared, const Dims& dims, Edits& edits) {
  size_t depth = kShapeDepth;
  while (FollowPath(declared, depth).empty()) --depth;
  std::string fields = ShapeFields(dims);
  for (size_t level = kShapeDepth + 1; level-- > depth;) fields = BytesField(kPath[level], fields);
  edits.Append(FollowPath(declared, depth).back(), fields);
}

void ReplaceShape(const ValueInfoProto& declared, const Dims& dims, Edits& edits) {
  std::string shape = BytesField(field::kTypeShape, ShapeFields(dims));
  for (const std::string_view old : FollowPath(declared, kShapeDepth + 1))
    edits.Replace(old, std::exchange(shape, {}));
}

// A shape that the file declares for a tensor that is not an input of the model.
struct Declared {
  const ValueInfoProto* info;
  const Tensor* inferred;
  // Whether it is an output of the model that no node reads, so that nothing is inferred from it.
  bool is_final;
};

// Functions are left out: one declaration there serves every call.
std::vector<Declared> ListDeclared(const Dataflow& dataflow) {
  const Graph& graph = dataflow.graph();
  std::vector<NameMap> names(graph.frames.size());
  std::vector<bool> is_read(graph.values.size());
  for (ValueId id = 0; id < graph.values.size(); ++id) {
    const Value& value = graph.values[id];
    // The attributes of nodes are values too, and come after the tensors.
    names[value.frame].emplace(value.name, id);
  }
  for (const Node* node : dataflow.nodes()) {
    for (const ValueId id : node->inputs) {
      if (id != kNoValue) is_read[id] = true;
    }
  }
  std::vector<Declared> list;
  std::vector<bool> in_function(graph.frames.size());
  for (uint32_t index = 0; index < graph.frames.size(); ++index) {
    const Frame& frame = graph.frames[index];
    in_function[index] = frame.function != nullptr || in_function[frame.parent];
    if (in_function[index]) continue;
    for (const auto* infos : {&frame.graph->value_infos, &frame.graph->outputs, &frame.graph->inputs}) {
      if (index == 0 && infos == &frame.graph->inputs) continue;
      for (const ValueInfoProto& info : *infos) {
        uint32_t owner = index;
        while (owner != 0 && !names[owner].contains(info.name)) owner = graph.frames[owner].parent;
        const auto found = names[owner].find(info.name);
        if (found == names[owner].end() || !info.is_tensor || !info.has_shape) continue;
        const ValueId id = graph.Resolve(found->second);
        list.push_back(
            {&info, &graph.values[id].tensor, index == 0 && dataflow.IsOutput(id) && !is_read[id]});
      }
    }
  }
  return list;
}

class StaleShapes {
 public:
  explicit StaleShapes(const Graph& graph) {
    for (const GraphInput& input : graph.inputs) {
      const Value& value = graph.values[input.value];
      if (value.declared == nullptr) continue;
      has_open_inputs_ = has_open_inputs_ || !value.declared->has_shape;
      for (size_t axis = 0; axis < std::min(value.declared->dims.size(), value.tensor.rank()); ++axis) {
        const DimensionProto& dim = value.declared->dims[axis];
        has_open_inputs_ = has_open_inputs_ || dim.value < 0;
        if (dim.value < 0 && !dim.symbol.empty()) input_symbols_.emplace(dim.symbol, value.tensor.dims[axis]);
      }
    }
  }

  void Correct(const std::vector<Declared>& list, bool fixes_dims, Edits& edits) const {
    const bool is_file_stale = std::ranges::any_of(list, [&](const Declared& each) { return IsStale(each); });
    for (const auto& [info, inferred, is_final] : list) {
      if (inferred->ranked && inferred->rank() != info->dims.size()) {
        ReplaceShape(*info, inferred->dims, edits);
        continue;
      }
      // A number that the graph does not confirm is kept only where nothing suggests a traced run. At
      // fixed dims onnxruntime-web infers a final output too, and refuses a model that declares it otherwise.
      const bool doubts_numbers = is_file_stale || (has_open_inputs_ && (fixes_dims || !is_final));
      for (size_t axis = 0; axis < std::min(info->dims.size(), kMaxRank); ++axis) {
        const int64_t dim = inferred->ranked ? inferred->dims[axis] : kUnknownDim;
        const bool is_doubtful = doubts_numbers && info->dims[axis].value >= 0 && !IsKnown(dim);
        if (is_doubtful || Contradicts(info->dims[axis], dim)) SetDim(*info, axis, dim, edits);
      }
    }
  }

 private:
  [[nodiscard]] bool Contradicts(const DimensionProto& declared, int64_t inferred) const {
    if (inferred == kUnknownDim) return false;
    if (declared.value >= 0) return declared.value != inferred;
    const auto found = input_symbols_.find(declared.symbol);
    if (found == input_symbols_.end() || found->second == inferred) return false;
    // "n" where the graph gives n + 2, or where n is fixed at 5 and the graph gives 7.
    const int64_t meaning = found->second;
    return IsKnown(meaning) ? IsKnown(inferred)
                            : !IsKnown(inferred) && SymbolOf(meaning) == SymbolOf(inferred);
  }

  [[nodiscard]] bool IsStale(const Declared& declared) const {
    const Tensor& inferred = *declared.inferred;
    if (!inferred.ranked) return false;
    if (inferred.rank() != declared.info->dims.size()) return true;
    for (size_t axis = 0; axis < inferred.rank(); ++axis) {
      if (Contradicts(declared.info->dims[axis], inferred.dims[axis])) return true;
    }
    return false;
  }

  // Maps a dim's name in the model's inputs, such as "batch", to its symbolic dim or to the length that the
  // caller gave.
  std::unordered_map<std::string_view, int64_t, NameHash> input_symbols_;
  bool has_open_inputs_ = false;
};

}  // namespace

std::vector<std::string> FixInputDims(const Graph& graph, const std::vector<FixedDims>& input_dims,
                                      const Findings& findings, Edits& edits) {
  std::vector<std::string> notes;
  NameMap given;
  for (const FixedDims& fixed : input_dims) given.emplace(fixed.input, 0);
  for (const GraphInput& input : graph.inputs) {
    const Value& value = graph.values[input.value];
    if (value.declared == nullptr || !value.declared->is_tensor || !value.tensor.ranked) continue;
    const ValueInfoProto& declared = *value.declared;
    const Dims& dims = value.tensor.dims;
    if (!declared.has_shape && AllKnown(dims)) AddShape(declared, dims, edits);
    std::string shared_names;
    for (size_t axis = 0; declared.dims.size() == dims.size() && axis < dims.size(); ++axis) {
      if (!IsKnown(dims[axis]) || declared.dims[axis].value == dims[axis]) continue;
      SetDim(declared, axis, dims[axis], edits);
      if (value.origin == Value::Origin::kInput)
        AppendListed(shared_names, Quoted{declared.dims[axis].symbol});
    }
    if (shared_names.empty() || given.contains(value.name)) continue;
    notes.push_back(
        Format("inputDims also fixed the input {} to {}, because it shares the dim name {}. If its dims "
               "differ, give them too.",
               Quoted{value.name}, LayoutText(graph, value.tensor), shared_names));
  }
  for (const ValueId id : findings.given_tensors) {
    notes.push_back(Format("The new model is right only where {} is {}, and no runtime checks that.",
                           Quoted{graph.values[id].name},
                           LayoutText(graph, graph.values[graph.Resolve(id)].tensor)));
  }
  return notes;
}

void CorrectStaleShapes(const Dataflow& dataflow, bool fixes_dims, Edits& edits) {
  StaleShapes(dataflow.graph()).Correct(ListDeclared(dataflow), fixes_dims, edits);
}

}  // namespace scanpad::rewrite
