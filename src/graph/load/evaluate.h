// Constant folding of one node, within bounds on memory and work.
#pragma once

#include <cstdint>

#include "graph/ir/operands.h"

namespace scanpad {

class Evaluator {
 public:
  explicit Evaluator(Host& host) : host_(host) {}

  // Computes the elements of an inferred `result`, if its inputs are known and the bounds allow. The elements
  // may include symbolic dims, as for Shape. `call` must come from `operands`.
  Status TryEvaluate(Call call, Operands& operands, Tensor& result);

 private:
  // Counts the work of `call` against the bound. Returns false, and counts nothing, if it does not fit.
  bool ChargeWork(const Call& call, const Tensor& result);

  Host& host_;
  uint64_t work_ = 0;
};

}  // namespace scanpad
