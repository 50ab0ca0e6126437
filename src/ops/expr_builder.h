// What an operator's `build_expr` uses to make the LazyExpr of its result.
#pragma once

#include <span>

#include "ops/lazy/expr.h"
#include "ops/lazy/map_expr.h"
#include "ops/lazy/strided_view.h"
#include "ops/op.h"

namespace scanpad {

// A method may have to materialize an operand, which can run out of memory. It then still returns an
// expression, so that operators need no error handling, and Build reports the failure.
class ExprBuilder {
 public:
  // Calls `call.op.build_expr` for a `result` that is inferred and not empty. `lazy` is either empty, or has
  // the LazyTensor of each input (null for a constant). Their expressions are moved into `expr`, which must
  // not be read if this fails.
  static Status Build(Host& host, const Call& call, std::span<LazyTensor* const> lazy, const Tensor& result,
                      ExprPtr& expr);

  // Input number `input`, broadcast to the result's dims and cast to `type`.
  ExprPtr Input(size_t input, DType type);
  // The first element of a materialized `tensor`, broadcast to the result's dims and cast to `type`.
  ExprPtr Splat(const Tensor& tensor, DType type);

  // A strided view of input number `input`. `restride` turns a view of the input into a view of the result.
  using Restride = void (*)(const Call& call, const Tensor& input, const Tensor& result, StridedView& view);
  ExprPtr View(size_t input, Restride restride);

  // Applies an elementwise kernel to one, two or three operands.
  ExprPtr Map(const MapKernel& kernel, ExprPtr first, ExprPtr second = {}, ExprPtr third = {});
  ExprPtr Cast(ExprPtr operand, DType type);
  // All the inputs as a ConcatExpr of `rows` rows. There may be at most kMaxConcatOperands.
  ExprPtr Concat(size_t rows);

  const Call& call;
  const Tensor& result;

 private:
  ExprBuilder(Host& host, const Call& call, std::span<LazyTensor* const> lazy, const Tensor& result)
      : call(call), result(result), host_(host), lazy_(lazy), count_(result.count()) {}

  [[nodiscard]] LazyTensor* LazyAt(size_t input) const {
    return input < lazy_.size() ? lazy_[input] : nullptr;
  }
  // Input number `input`, neither broadcast nor cast. `count` is its own number of elements.
  ExprPtr Unbroadcast(size_t input, size_t count);
  void Materialize(LazyTensor* lazy);
  // Adds the size of `operand` to `node_count`. If the sum would pass kMaxExprNodes, `operand` is first
  // materialized and replaced by a leaf.
  void LimitSize(ExprPtr& operand, size_t& node_count);

  Host& host_;
  std::span<LazyTensor* const> lazy_;
  size_t count_;
  Status status_;
};

}  // namespace scanpad
