// Running a node at load time, within bounds on memory and work.
#pragma once

#include <cstdint>

#include "graph/operands.h"

namespace scanpad {

class Evaluator {
 public:
  explicit Evaluator(Host& host) : host_(host) {}

  // Gives an inferred `result` its elements, if they follow from what is known and are few enough.
  // They may be partly symbolic. `call` comes from `operands`.
  Status TryEvaluate(Call call, Operands& operands, Tensor& result);

 private:
  bool Afford(const Call& call, const Tensor& result);

  Host& host_;
  uint64_t work_ = 0;
};

}  // namespace scanpad
