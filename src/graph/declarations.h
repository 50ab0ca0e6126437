// The types and shapes that a file declares, with the caller's dims in place of symbols.
#pragma once

#include <vector>

#include "graph/graph.h"
#include "graph/options.h"

namespace scanpad {

class Declarations {
 public:
  explicit Declarations(Graph& graph) : graph_(graph) {}

  // Sets the layout of each input.
  Status DeclareInputs(const std::vector<FixedDims>& input_dims);
  // Sets the layout of each output, from `declared`: the outputs' values before folding.
  void DeclareOutputs(const std::vector<ValueId>& declared);

  // What the file says of a value. Anything past our limits is left unknown.
  Tensor LayoutOf(const Value& value);
  // For a file that is caught out, as when an input was made dynamic after export. From then on it
  // gives only types, ranks and symbols.
  void DistrustNumbers() { trusts_numbers_ = false; }

 private:
  int64_t DimOf(const DimensionProto& dim);
  Status Fix(const FixedDims& fixed, const NameMap& names);

  Graph& graph_;
  bool trusts_numbers_ = true;
  NameMap symbols_;
  // For each symbol, the dim that stands for it: itself, or the length that the caller gave.
  Dims meanings_ = {kUnknownDim};
};

inline DType DeclaredType(const Value& value) {
  return value.declared != nullptr ? TypeOfCode(value.declared->elem_type) : DType::kUnknown;
}

// Fills what is unknown in `tensor`.
void Complete(const Tensor& declared, Tensor& tensor);

// Refuses an input that no feed could be.
Status CheckInputsRunnable(const Graph& graph);

// A declared shape that is wrong gives way to the computed one, but a wrong type is a fault.
Status CheckOutputTypes(const std::vector<ValueId>& declared, const Graph& graph);

}  // namespace scanpad
