#include "core/tensor.h"

#include "core/limits.h"

namespace scanpad {

void Tensor::SetDims(DimsView new_dims) {
  dims.assign(new_dims.data(), new_dims.data() + new_dims.size());
  ranked = true;
}

void Tensor::SetRank(size_t rank) {
  dims.assign(rank, kUnknownDim);
  ranked = true;
}

Status Tensor::Allocate() {
  SCANPAD_TRY(CheckSize(type, dims));
  return Buffer::Allocate(bytes(), buffer);
}

bool Tensor::has_layout() const { return type != DType::kUnknown && ranked && AllKnown(dims); }

size_t Tensor::count() const { return static_cast<size_t>(CountOf(dims)); }

size_t Tensor::bytes() const { return count() * SizeOf(type); }

int64_t Tensor::IndexAt(size_t i) const {
  return type == DType::kInt32 ? elements<int32_t>()[i] : elements<int64_t>()[i];
}

Status CheckSize(DType type, DimsView dims) {
  if (dims.size() > kMaxRank)
    return Unsupported("a tensor has rank {}, and the limit is {}", dims.size(), kMaxRank);
  bool known = true;
  for (const int64_t dim : dims) {
    if (dim > kMaxDim) return OutOfMemory("dims {} are too large: the limit for one dim is 2^53 - 1", dims);
    known = known && IsKnown(dim);
  }
  if (!known) return {};
  const uint64_t count = CountOf(dims);
  if (count <= kMaxTensorBytes && count * SizeOf(type) <= kMaxTensorBytes) return {};
  return OutOfMemory("a tensor of {} with dims {} is too large: one tensor must be under 4 GiB", type, dims);
}

}  // namespace scanpad
