#include "pad/plan.h"

namespace scanpad {
namespace {

Status PaddedLength(PadMode mode, size_t axis, PadAmounts amounts, int64_t& length) {
  int64_t change = 0;
  if (__builtin_add_overflow(amounts.before, amounts.after, &change))
    change = amounts.before < 0 ? INT64_MIN : INT64_MAX;
  if (change > kMaxDim) {
    return OutOfMemory("pads {} and {} make axis {} too large: the limit for one dim is 2^53 - 1",
                       amounts.before, amounts.after, axis);
  }
  if (!IsKnown(length)) {
    length = ShiftSymbolic(length, change);
    return {};
  }
  if (length + change < 0) {
    return InvalidArgument(
        "pads {} and {} would give axis {} a length of {}; it has only {} elements to crop", amounts.before,
        amounts.after, axis, length + change, length);
  }
  if (mode != PadMode::kConstant && length + change > 0 && amounts.Kept(length) == 0) {
    return InvalidArgument(
        R"(mode "{}" has nothing to copy on axis {}, which is empty{}; only "constant" can extend it)",
        NameOf(mode), axis, length > 0 ? " after cropping" : "");
  }
  length += change;
  return {};
}

}  // namespace

Status PadPlan::Make(PadMode mode, DimsView input_dims, const IntList& pads, const IntList& axes) {
  rank_ = input_dims.size();
  for (size_t axis = 0; axis < rank_; ++axis) {
    amounts_[axis] = {0, 0};
    dims_[axis] = input_dims[axis];
  }
  for (size_t i = 0; i < axes.size(); ++i) {
    const auto axis = static_cast<size_t>(axes[i]);
    if (pads.sized() && pads.known(i) && pads.known(axes.size() + i)) {
      amounts_[axis] = {pads[i], pads[axes.size() + i]};
      SCANPAD_TRY(PaddedLength(mode, axis, amounts_[axis], dims_[axis]));
    } else {
      dims_[axis] = kUnknownDim;
    }
  }
  return {};
}

}  // namespace scanpad
