#include "core/operands.h"

#include <algorithm>

namespace scanpad {

IntList::IntList(DimsView values) : size_(values.size()) {
  for (size_t i = 0; i < size_; ++i) values_[i] = values[i];
}

Status IntList::Read(const char* name, const Tensor* tensor) {
  if (tensor != nullptr && tensor->rank() > 1)
    return InvalidArgument("{} has dims {}, and must be 1-D", name, tensor->dims);
  return ReadFlat(name, tensor);
}

Status IntList::ReadFlat(const char* name, const Tensor* tensor) {
  size_ = 0;
  sized_ = tensor == nullptr || (tensor->ranked && AllKnown(tensor->dims));
  if (tensor == nullptr || !sized_) return {};
  const uint64_t count = CountOf(tensor->dims);
  if (count > kCapacity)
    return InvalidArgument("{} has {} values, too many for the rank limit of {}", name, count, kMaxRank);
  size_ = static_cast<size_t>(count);
  partial_ = !tensor->has_elements();
  for (size_t i = 0; i < size_; ++i)
    values_[i] = tensor->data() != nullptr ? tensor->IndexAt(i) : kUnknownDim;
  return {};
}

bool IntList::all_known() const { return sized_ && !(partial_ && std::ranges::any_of(values(), IsSymbolic)); }

void IntList::SetToFirst(size_t count) {
  size_ = count;
  for (size_t i = 0; i < count; ++i) values_[i] = static_cast<int64_t>(i);
}

Status IntList::NormaliseAxes(size_t rank) {
  // The rank of Unsqueeze's result is checked later, so it may be past the limit here.
  std::array<const int64_t*, kCapacity + kMaxRank> named;
  std::fill_n(named.begin(), rank, nullptr);
  for (const int64_t& given : values()) {
    size_t axis = 0;
    SCANPAD_TRY(NormaliseAxis(given, rank, axis));
    if (named[axis] != nullptr) {
      return InvalidArgument("axes {} and {} are the same axis at rank {}; each may appear once",
                             *named[axis], given, rank);
    }
    named[axis] = &given;
  }
  for (size_t i = 0; i < size_; ++i) values_[i] += values_[i] < 0 ? static_cast<int64_t>(rank) : 0;
  return {};
}

bool IntList::contains(size_t axis) const {
  return std::ranges::any_of(values(), [axis](int64_t value) { return std::cmp_equal(value, axis); });
}

Status NormaliseAxis(int64_t axis, size_t rank, size_t& normalised) {
  const auto count = static_cast<int64_t>(rank);
  if (rank == 0) return InvalidArgument("axis {} does not exist: a tensor of rank 0 has no axes", axis);
  if (axis < -count || axis >= count) {
    return InvalidArgument("axis {} is outside [{}, {}], the axes at rank {}", axis, -count, count - 1, rank);
  }
  normalised = static_cast<size_t>(axis < 0 ? axis + count : axis);
  return {};
}

Status CheckOneElement(const char* name, const Tensor* tensor) {
  const auto not_one = [](int64_t dim) { return IsKnown(dim) && dim != 1; };
  if (tensor == nullptr || std::ranges::none_of(tensor->dims, not_one)) return {};
  return InvalidArgument("{} has dims {}, and must hold exactly one element", name, tensor->dims);
}

void CopyShape(const Tensor& like, Tensor& result) {
  if (like.ranked) result.SetDims(like.dims);
}

Status Broadcast(DimsView other, Tensor& result) {
  const size_t rank = std::max(other.size(), result.rank());
  Dims dims(rank);
  for (size_t back = 1; back <= rank; ++back) {
    const int64_t left = back <= result.rank() ? result.dims[result.rank() - back] : 1;
    const int64_t right = back <= other.size() ? other[other.size() - back] : 1;
    int64_t& dim = dims[rank - back];
    if (left == right || right == 1) {
      dim = left;
    } else if (left == 1) {
      dim = right;
    } else if (IsKnown(left) && IsKnown(right)) {
      return InvalidArgument(
          "dims {} and {} do not broadcast: aligned from the end, each pair must match or have a 1",
          result.dims, other);
    } else {
      dim = IsKnown(left) ? left : IsKnown(right) ? right : kUnknownDim;
    }
  }
  result.dims.swap(dims);
  result.ranked = true;
  return {};
}

Status BroadcastAll(std::span<const Tensor* const> inputs, Tensor& result) {
  if (!std::ranges::all_of(inputs, &Tensor::ranked)) return {};
  for (const Tensor* input : inputs) SCANPAD_TRY(Broadcast(input->dims, result));
  return {};
}

}  // namespace scanpad
