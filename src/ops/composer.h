// What an operator builds the formula of its result with.
#pragma once

#include <span>

#include "ops/formula.h"
#include "ops/map_formula.h"
#include "ops/op.h"
#include "ops/strided_view.h"

namespace scanpad {

// A step may have to compute an operand, and lack the memory. It gives a formula all the same, which
// must not be read, and Compose reports the failure.
class Composer {
 public:
  // Makes the formula of a `result` that is inferred and not empty. `lazy` is empty, or has for each input
  // of the call its LazyTensor or null. The formulas of those are taken over.
  static Status Compose(Host& host, const Call& call, std::span<LazyTensor* const> lazy, const Tensor& result,
                        FormulaPtr& formula);

  // An input, broadcast to the result's dims and converted to `type`.
  FormulaPtr Input(size_t input, DType type);
  // The first element of a stored tensor, for every element of the result, and converted to `type`.
  FormulaPtr Repeated(const Tensor& tensor, DType type);

  // Changes a view of the input into a view of the result.
  using Restride = void (*)(const Call& call, const Tensor& input, const Tensor& result, StridedView& view);
  FormulaPtr View(size_t input, Restride restride);

  FormulaPtr Map(const Mapping& mapping, FormulaPtr first, FormulaPtr second = {}, FormulaPtr third = {});
  FormulaPtr Cast(FormulaPtr operand, DType type);
  // The inputs, at most kMostOperands of them, side by side in `rows` rows.
  FormulaPtr Join(size_t rows);

  const Call& call;
  const Tensor& result;

 private:
  Composer(Host& host, const Call& call, std::span<LazyTensor* const> lazy, const Tensor& result)
      : call(call), result(result), host_(host), lazy_(lazy), count_(result.count()) {}

  [[nodiscard]] LazyTensor* LazyAt(size_t input) const {
    return input < lazy_.size() ? lazy_[input] : nullptr;
  }
  FormulaPtr Whole(size_t input, size_t count);
  void Settle(LazyTensor* lazy);
  // Counts an operand's parts, having computed it first if they would be too many, or if it has a leader
  // and may not.
  void Admit(FormulaPtr& operand, size_t& parts, bool may_lead);

  Host& host_;
  std::span<LazyTensor* const> lazy_;
  size_t count_;
  Status status_;
};

}  // namespace scanpad
