// The expression of an elementwise operator.
#pragma once

#include <array>

#include "kernels/elementwise.h"
#include "lazy/expr.h"

namespace scanpad {

// One tile of each operand, and room for that of the result.
struct Tiles {
  // That of the last operand.
  DType type;
  uint8_t variant;
  std::array<Elements, 3> in;
  uint8_t* out;
  size_t count;
};

struct Mapping {
  // A sole operand has `count` elements, even if it repeats.
  void (*kernel)(const Tiles& tiles);
  uint8_t variant;
  DType result_type;
  // Whether `out` may be an operand of its width.
  bool in_place = true;
};

class MapExpr final : public LazyExpr {
 public:
  // One to three operands, of one count.
  MapExpr(const Mapping& mapping, std::array<ExprPtr, 3>& operands);

  Elements Read(size_t first, size_t length, uint8_t* room, uint8_t* spare) const override;

 private:
  Mapping mapping_;
  std::array<ExprPtr, 3> operands_;
};

}  // namespace scanpad
