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
  Status DeclareInputs(const NameMap& names, const LoadOptions& options);
  // Sets the layout of each output, from `declared`: the outputs' values before folding.
  Status DeclareOutputs(const std::vector<ValueId>& declared, Purpose purpose);

  // What the file says of a value. Anything past our limits is left unknown.
  Tensor LayoutOf(const Value& value);
  // Fills what is unknown in `tensor` from the declaration of `value`.
  void Complete(const Value& value, Tensor& tensor);

 private:
  int64_t DimOf(const DimensionProto& dim);
  Status Fix(const FixedDims& fixed, const NameMap& names);

  Graph& graph_;
  NameMap symbols_;
  // For each symbol, the dim that stands for it: itself, or the length that the caller gave.
  Dims meanings_ = {kUnknownDim};
};

}  // namespace scanpad
