// Reading an operator's parameters (axes, shapes and other short lists of integers), and broadcasting dims.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/limits.h"
#include "core/shared.h"
#include "core/tensor.h"

namespace scanpad {

// The values of an int32 or int64 operand. At load time, its length or some of its values may be unknown.
class IntList {
 public:
  // The longest list is Pad's `pads` at the highest rank.
  static constexpr size_t kCapacity = 2 * kMaxRank;

  IntList() {}  // NOLINT(modernize-use-equals-default): `= default` would clear the values on `IntList{}`
  // At most kCapacity values.
  SCANPAD_SHARED explicit IntList(DimsView values);

  // Reads a 1-D tensor, or a scalar as a list of one. A null `tensor` is an empty list.
  Status Read(const char* name, const Tensor* tensor);
  // Like Read, but flattens a tensor of any rank.
  Status ReadFlat(const char* name, const Tensor* tensor);

  // Whether the length is known. If not, the list is empty.
  [[nodiscard]] bool sized() const { return sized_; }
  [[nodiscard]] bool known(size_t i) const { return !partial_ || !IsSymbolic(values_[i]); }
  [[nodiscard]] bool all_known() const;

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] DimsView values() const { return {values_.data(), size_}; }
  int64_t operator[](size_t i) const { return values_[i]; }

  // Sets the list to 0, 1, ..., count - 1.
  void SetToFirst(size_t count);
  // Makes negative axes count from the front: at rank 3, [-1, 0] becomes [2, 0]. Refuses an axis that is out
  // of range or repeated. All values must be known.
  SCANPAD_SHARED Status NormaliseAxes(size_t rank);
  // Whether the list has `axis`. Call NormaliseAxes first.
  SCANPAD_SHARED [[nodiscard]] bool contains(size_t axis) const;

 private:
  std::array<int64_t, kCapacity> values_;
  size_t size_ = 0;
  bool sized_ = true;
  bool partial_ = false;
};

Status NormaliseAxis(int64_t axis, size_t rank, size_t& normalised);

// Refuses a tensor that is known not to hold exactly one element.
Status CheckOneElement(const char* name, const Tensor* tensor);

// Gives `result` the rank and dims of `like`.
void CopyShape(const Tensor& like, Tensor& result);

// Broadcasts the dims of `result` with `other`, as NumPy does.
Status Broadcast(DimsView other, Tensor& result);

// The result of broadcasting all of `inputs`, if their ranks are known.
Status BroadcastAll(std::span<const Tensor* const> inputs, Tensor& result);

}  // namespace scanpad
