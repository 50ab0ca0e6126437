// Rules for operators that remove, split, repeat or index axes.
#include <algorithm>
#include <numeric>

#include "graph/analysis/shapes/families.h"

namespace scanpad::shapes {
namespace {

void ReduceAxes(Query& query, const Dims& axes) {
  constexpr int64_t kRemoved = -1;
  const int64_t collapsed = query.Int("keepdims", 1) != 0 ? 1 : kRemoved;
  Dims dims = query.DimsOf(0);
  if (axes.empty() && query.Int("noop_with_empty_axes", 0) == 0) std::ranges::fill(dims, collapsed);
  if (collapsed == 1 && std::ranges::any_of(axes, IsSymbolic)) return query.Out(0).SetRank(dims.size());
  for (const int64_t axis : axes) query.At(dims, axis) = collapsed;
  std::erase(dims, kRemoved);
  query.SetResultDims(dims);
}

}  // namespace

void Reduce(Query& query) { ReduceAxes(query, query.List(1, "axes")); }
void FindExtreme(Query& query) { ReduceAxes(query, {query.Int("axis", 0)}); }

void TopK(Query& query) {
  Dims dims = query.DimsOf(0);
  query.At(dims, query.Int("axis", -1)) = query.Int("k", query.Scalar(1));
  query.SetResultDims(dims);
  query.CopyResultDims(1, DType::kInt64);
}

// Without sizes the parts are equal, but for a last one that is shorter.
void Split(Query& query) {
  Dims dims = query.DimsOf(0);
  int64_t& dim = query.At(dims, query.Int("axis", 0));
  const auto count = static_cast<int64_t>(query.output_count());
  const int64_t part = Over(Plus(dim, count - 1), count);
  const int64_t last = count == 1 || !IsKnown(part) ? part : dim - part * (count - 1);
  const Dims sizes = query.List(1, "split");
  if (sizes.empty() ? query.Int("num_outputs", count) != count : std::ssize(sizes) != count) query.GiveUp();
  if (!sizes.empty() && AllKnown(sizes))
    query.RequireEqual(dim, std::accumulate(sizes.begin(), sizes.end(), int64_t{0}, Plus));
  for (size_t i = 0; i < query.output_count(); ++i) {
    dim = i < sizes.size() ? sizes[i] : i + 1 < query.output_count() ? part : last;
    query.Out(i).type = query.In(0).type;
    query.Out(i).SetDims(dims);
  }
}

void Tile(Query& query) {
  Dims dims = query.List(1);
  // Before opset 6 it repeats one axis, which a third input names.
  if (query.Has(2) || (query.In(0).ranked && query.In(0).rank() != dims.size())) return;
  for (size_t axis = 0; axis < dims.size(); ++axis)
    dims[axis] = Times(query.Dim(0, static_cast<int64_t>(axis)), dims[axis]);
  query.SetResultDims(dims);
}

// The last axis of the indices holds the first coordinates after the batch axes.
void GatherNd(Query& query) {
  const Dims data = query.DimsOf(0);
  Dims dims = query.DimsOf(1, 1);
  const int64_t indexed = Plus(dims.back(), query.Int("batch_dims", 0));
  if (!IsKnown(indexed)) return;
  dims.pop_back();
  for (int64_t axis = indexed; axis < std::ssize(data); ++axis) dims.push_back(query.Dim(0, axis));
  query.SetResultDims(dims);
}

void OneHot(Query& query) {
  Dims dims = query.DimsOf(0);
  size_t axis = 0;
  if (!FindAxis(query.Int("axis", -1), dims.size() + 1, axis)) return;
  dims.insert(dims.begin() + static_cast<ptrdiff_t>(axis), query.Scalar(1));
  query.SetResultDims(dims);
}

// Without an axis, it picks from the flattened input.
void Compress(Query& query) {
  const Dims axis = query.Ints("axis");
  Dims dims = axis.empty() ? Dims(1) : query.DimsOf(0);
  query.At(dims, axis.empty() ? 0 : axis[0]) = kUnknownDim;
  query.SetResultDims(dims);
}

}  // namespace scanpad::shapes
