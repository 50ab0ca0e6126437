// The expression of Concat.
#pragma once

#include <array>

#include "lazy/expr.h"

namespace scanpad {

// It has `rows` rows, each of which holds a row of every operand in turn.
class ConcatExpr final : public LazyExpr {
 public:
  ConcatExpr(Host& host, const Tensor& result, size_t rows)
      : LazyExpr(host, result.type, result.count()), rows_(rows) {}

  // At most kMostOperands, none of them empty.
  void Append(ExprPtr operand);

  Elements Read(size_t first, size_t length, uint8_t* room, uint8_t* spare) const override;
  void Write(size_t first, size_t length, ByteRef to, uint8_t* spare) const override;

 private:
  // With `by_rows`, each operand writes its rows one by one. Otherwise this is a tile in our memory, and
  // each operand's share of it is read at once and then spread.
  void Assemble(size_t first, size_t length, ByteRef to, uint8_t* spare, bool by_rows) const;

  size_t rows_;
  std::array<ExprPtr, kMostOperands> operands_;
  size_t operand_count_ = 0;
};

}  // namespace scanpad
