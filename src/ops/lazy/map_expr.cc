#include "ops/lazy/map_expr.h"

#include <algorithm>
#include <utility>

namespace scanpad {

MapExpr::MapExpr(const MapKernel& kernel, std::array<ExprPtr, 3>& operands)
    : LazyExpr(operands[0]->host, kernel.result_type, operands[0]->count), kernel_(kernel) {
  for (size_t i = 0; i < operands.size() && operands[i] != nullptr; ++i) {
    node_count += operands[i]->node_count;
    if (operands[i]->row_length > 0 && (row_length == 0 || operands[i]->row_length < row_length))
      row_length = operands[i]->row_length;
    operands_[i] = std::move(operands[i]);
  }
}

// The first operand of the result's element size is computed in `out` itself, so that a long chain works in
// place in one tile. If every operand is a splat, so is the result, and only kSplatElements are computed.
Elements MapExpr::Read(size_t first, size_t length, uint8_t* out, uint8_t* scratch) const {
  KernelArgs args{type, kernel_.variant, {}, out, length};
  uint8_t* const splat = std::exchange(scratch, scratch + kSplatElements * element_size);
  bool out_is_free = kernel_.in_place;
  bool is_splat = true;
  for (size_t i = 0; i < operands_.size() && operands_[i] != nullptr; ++i) {
    const LazyExpr& operand = *operands_[i];
    const bool shares = out_is_free && operand.element_size == element_size;
    uint8_t* const operand_out =
        shares ? out : std::exchange(scratch, AfterTile(scratch, length * operand.element_size));
    const Elements read = operand.Read(first, length, operand_out, scratch);
    if (read.is_splat) scratch += kSplatElements * operand.element_size;
    out_is_free = out_is_free && read.data != out;
    is_splat = is_splat && read.is_splat;
    args.type = operand.type;
    args.in[i] = read;
  }
  if (is_splat) {
    args.out = splat;
    args.count = kSplatElements;
  }
  kernel_.run(args);
  return {args.out, is_splat};
}

}  // namespace scanpad
