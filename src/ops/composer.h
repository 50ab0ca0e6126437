// What an operator builds the expression of its result with.
#pragma once

#include <span>

#include "lazy/expr.h"
#include "lazy/map_expr.h"
#include "lazy/strided_view.h"
#include "ops/op.h"

namespace scanpad {

// A step may have to compute an operand, and lack the memory. It gives an expression all the same, which
// must not be read, and Compose reports the failure.
class Composer {
 public:
  // Makes the expression of a `result` that is inferred and not empty. `lazy` is empty, or has for each input
  // of the call its LazyTensor or null. The expressions of those are taken over.
  static Status Compose(Host& host, const Call& call, std::span<LazyTensor* const> lazy, const Tensor& result,
                        ExprPtr& expr);

  // An input, broadcast to the result's dims and converted to `type`.
  ExprPtr Input(size_t input, DType type);
  // The first element of a stored tensor, for every element of the result, and converted to `type`.
  ExprPtr Repeated(const Tensor& tensor, DType type);

  // Changes a view of the input into a view of the result.
  using Restride = void (*)(const Call& call, const Tensor& input, const Tensor& result, StridedView& view);
  ExprPtr View(size_t input, Restride restride);

  ExprPtr Map(const Mapping& mapping, ExprPtr first, ExprPtr second = {}, ExprPtr third = {});
  ExprPtr Cast(ExprPtr operand, DType type);
  // The inputs, at most kMostOperands of them, side by side in `rows` rows.
  ExprPtr Join(size_t rows);

  const Call& call;
  const Tensor& result;

 private:
  Composer(Host& host, const Call& call, std::span<LazyTensor* const> lazy, const Tensor& result)
      : call(call), result(result), host_(host), lazy_(lazy), count_(result.count()) {}

  [[nodiscard]] LazyTensor* LazyAt(size_t input) const {
    return input < lazy_.size() ? lazy_[input] : nullptr;
  }
  ExprPtr Whole(size_t input, size_t count);
  void Materialize(LazyTensor* lazy);
  // Counts an operand's parts, having computed it first if they would be too many.
  void Admit(ExprPtr& operand, size_t& parts);

  Host& host_;
  std::span<LazyTensor* const> lazy_;
  size_t count_;
  Status status_;
};

}  // namespace scanpad
