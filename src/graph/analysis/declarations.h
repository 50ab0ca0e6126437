// The types and shapes that a file declares, with the caller's dims in place of symbols.
#pragma once

#include <vector>

#include "graph/ir/graph.h"
#include "graph/ir/options.h"

namespace scanpad {

class Declarations {
 public:
  explicit Declarations(Graph& graph) : graph_(graph) {}

  // Sets the type and dims of each input.
  Status DeclareInputs(const std::vector<FixedDims>& input_dims);
  // Sets the type and dims of each output: as inferred, and otherwise as declared. `declared` lists
  // the outputs' values as they were before folding.
  void DeclareOutputs(const std::vector<ValueId>& declared);

  // The part of a declaration that cannot be left over from one traced run: the type, the rank, and
  // the names of dims that no input has. With an input [n, 3], [n, 8, m] gives [?, ?, m].
  Tensor HintFor(const Value& value);

 private:
  // All that the file says of a value. Anything past our limits is left unknown.
  Tensor LayoutOf(const Value& value);
  int64_t DimOf(const DimensionProto& dim);
  Status Fix(const FixedDims& fixed, const NameMap& names);

  Graph& graph_;
  NameMap symbols_;
  // For each symbol, the dim that stands for it: itself, or the length that the caller gave.
  Dims symbol_dims_ = {kUnknownDim};
  // The symbols with a lower number than this come from the declarations of the inputs.
  int64_t first_other_symbol_ = 0;
};

inline DType DeclaredType(const Value& value) {
  return value.declared != nullptr ? TypeOfCode(value.declared->elem_type) : DType::kUnknown;
}

// Fills in what is unknown in `tensor` from `declared`.
void Complete(const Tensor& declared, Tensor& tensor);

// Refuses an input that is not a tensor, or whose type or shape is past our limits.
Status CheckInputsRunnable(const Graph& graph);

// Refuses an output whose declared type is not the inferred one. A wrong declared shape is ignored.
Status CheckOutputTypes(const std::vector<ValueId>& declared, const Graph& graph);

}  // namespace scanpad
