// The expression of Concat.
#pragma once

#include <array>

#include "ops/lazy/expr.h"

namespace scanpad {

// The result has `rows` rows, and each is a row of every operand in turn. Joining [2, 3] and [2, 5] along
// axis 1 has 2 rows of 3 + 5 elements; along axis 0 there is always one row.
class ConcatExpr final : public LazyExpr {
 public:
  ConcatExpr(Host& host, const Tensor& result, size_t rows)
      : LazyExpr(host, result.type, result.count()), rows_(rows) {}

  // Adds an operand, which must not be empty. There may be at most kMaxConcatOperands.
  void Append(ExprPtr operand);

  Elements Read(size_t first, size_t length, uint8_t* out, uint8_t* scratch) const override;
  void Write(size_t first, size_t length, ByteRef to, uint8_t* scratch) const override;

 private:
  // With `by_rows`, each row of each operand is written by a call of its own, which suits long rows.
  // Otherwise `to` is one tile in wasm memory: each operand's share of it is read in one call, and then
  // scattered to its rows.
  void Assemble(size_t first, size_t length, ByteRef to, uint8_t* scratch, bool by_rows) const;

  size_t rows_;
  std::array<ExprPtr, kMaxConcatOperands> operands_;
  size_t operand_count_ = 0;
};

}  // namespace scanpad
