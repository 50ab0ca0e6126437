// The expression of an elementwise operator.
#pragma once

#include <array>

#include "ops/kernels/elementwise.h"
#include "ops/lazy/expr.h"

namespace scanpad {

// The arguments of an elementwise kernel: one tile of each operand, and space for one tile of the result.
struct KernelArgs {
  // The type of the last operand. For Where, that is the type of the data and not of the condition.
  DType type;
  uint8_t variant;
  std::array<Elements, 3> in;
  uint8_t* out;
  size_t count;
};

struct MapKernel {
  // A kernel with one operand may ignore `is_splat`: that operand always stores `count` elements.
  void (*run)(const KernelArgs& args);
  // Passed on as KernelArgs::variant, to say which operation of a family to compute.
  uint8_t variant;
  DType result_type;
  // Whether KernelArgs::out may be the same memory as an operand of the same element size.
  bool in_place = true;
};

class MapExpr final : public LazyExpr {
 public:
  // Takes over one to three operands, which all have the same `count`. Unused entries are null.
  MapExpr(const MapKernel& kernel, std::array<ExprPtr, 3>& operands);

  Elements Read(size_t first, size_t length, uint8_t* out, uint8_t* scratch) const override;

 private:
  MapKernel kernel_;
  std::array<ExprPtr, 3> operands_;
};

}  // namespace scanpad
