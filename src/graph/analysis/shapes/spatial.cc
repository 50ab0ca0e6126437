// Rules for tensors of [batch, channels, spatial axes...].
#include <algorithm>
#include <cmath>

#include "core/limits.h"
#include "graph/analysis/shapes/families.h"

namespace scanpad::shapes {
namespace {

// An attribute with `count` values, none below `min_value`, which is also their default.
Dims PerAxis(Query& query, std::string_view name, size_t count, int64_t min_value) {
  Dims values = query.Ints(name);
  if (values.size() == count &&
      std::ranges::all_of(values, [=](int64_t value) { return value >= min_value; }))
    return values;
  if (!values.empty()) query.GiveUp();
  values.assign(count, min_value);
  return values;
}

// A window along one axis.
struct Window {
  // The span of the kernel, dilation included: 3 taps with a dilation of 2 span 5.
  int64_t size;
  int64_t stride;
  int64_t begin;
  int64_t end;
  // For a transposed convolution, its output_padding.
  int64_t extra;
  // Whether auto_pad is SAME_UPPER or SAME_LOWER, which keep the length at a stride of 1.
  bool same;
  bool valid;
  bool rounds_up;
};

int64_t WindowCount(int64_t length, const Window& window) {
  const int64_t stride = window.stride;
  if (window.same) return Over(Plus(length, stride - 1), stride);
  // The places that the window could take at a stride of 1.
  const int64_t places = Plus(length, window.begin + window.end - window.size + 1);
  if (places == 0 || (!IsKnown(places) && window.rounds_up && window.end >= window.size)) return kUnknownDim;
  const int64_t whole = Over(Plus(places, stride - 1), stride);
  if (!window.rounds_up || !IsKnown(places)) return whole;
  // ceil_mode adds a window that overhangs, and drops a last one that starts in the end padding.
  int64_t count = (places + stride - 2) / stride + 1;
  if ((count - 1) * stride >= length + window.begin) --count;
  // With auto_pad VALID the specification adds no overhanging window, but onnxruntime does, so the count is
  // then unknown.
  return window.valid && count != whole ? kUnknownDim : count;
}

int64_t TransposedLength(int64_t length, const Window& window) {
  const int64_t stretched = length == 0 ? kUnknownDim : Times(length, window.stride);
  const int64_t overhang = window.size + window.extra - window.stride;
  // For SAME, onnxruntime only crops the result and never extends it, so a negative `overhang` leaves the
  // length unknown.
  if (window.same) return overhang >= 0 ? stretched : kUnknownDim;
  return Plus(stretched, overhang - window.begin - window.end);
}

constexpr size_t kNoWeights = SIZE_MAX;

// The kernel is an attribute, or else the spatial dims of the input `weights`.
Dims ApplyWindows(Query& query, size_t weights, int64_t (*length_after)(int64_t, const Window&)) {
  const bool ranked_by_weights = !query.In(0).ranked && query.In(weights).rank() > 2;
  Dims dims = ranked_by_weights ? Dims(query.In(weights).rank(), kUnknownDim) : query.DimsOf(0, 3);
  if (query.In(weights).ranked) query.RequireRank(0, query.In(weights).rank());
  if (const size_t axes = query.Ints("kernel_shape").size(); axes > 0) query.RequireRank(0, axes + 2);
  const size_t count = dims.size() - 2;
  const Dims kernel = PerAxis(query, "kernel_shape", count, 0);
  const Dims dilations = PerAxis(query, "dilations", count, 1);
  const Dims strides = PerAxis(query, "strides", count, 1);
  const Dims pads = PerAxis(query, "pads", 2 * count, 0);
  const Dims extras = PerAxis(query, "output_padding", count, 0);
  const std::string_view mode = query.Text("auto_pad");
  const bool same = mode == "SAME_UPPER" || mode == "SAME_LOWER";
  const bool valid = mode == "VALID";
  const bool rounds_up = query.Int("ceil_mode", 0) != 0;
  for (size_t i = 0; i < count; ++i) {
    const int64_t taps = kernel[i] > 0 ? kernel[i] : query.Dim(weights, static_cast<int64_t>(2 + i));
    const int64_t size = Plus(Times(Plus(taps, -1), dilations[i]), 1);
    const Window window{size, strides[i], pads[i], pads[count + i], extras[i], same, valid, rounds_up};
    // onnxruntime pads a pool for SAME as if it had no dilation.
    const bool conflicts =
        ((same || valid) && pads[i] + pads[count + i] > 0) || (same && weights == kNoWeights && size != taps);
    dims[2 + i] = IsKnown(size) && !conflicts ? length_after(dims[2 + i], window) : kUnknownDim;
  }
  return dims;
}

void ConvolveWith(Query& query, size_t weights) {
  query.RequireEqual(query.Dim(0, 1), Times(query.Dim(weights, 1), query.Int("group", 1)));
  Dims dims = ApplyWindows(query, weights, WindowCount);
  dims[1] = query.Dim(weights, 0);
  query.SetResultDims(dims);
}

// Runtimes scale in float or in double, and may then round to different lengths.
int64_t Scaled(int64_t length, double scale, double rounding) {
  if (scale == 1) return length;
  const double exact = std::floor(static_cast<double>(length) * scale + rounding);
  const double narrow = std::floor(static_cast<float>(length) * static_cast<float>(scale) + rounding);
  return IsKnown(length) && scale > 0 && exact == narrow && exact <= kMaxDim ? static_cast<int64_t>(exact)
                                                                             : kUnknownDim;
}

void ResizeTo(Query& query, const Dims& axes, Dims& dims) {
  const Dims sizes = query.List(3);
  if (sizes.size() != axes.size()) return query.GiveUp();
  const std::string_view policy = query.Text("keep_aspect_ratio_policy");
  const bool shrinks = policy == "not_larger";
  const bool stretches = !shrinks && policy != "not_smaller";
  double scale = 0;
  bool known = true;
  for (size_t i = 0; i < axes.size(); ++i) {
    const int64_t length = query.At(dims, axes[i]);
    known = known && length > 0 && sizes[i] > 0;
    const double ratio = known ? static_cast<double>(sizes[i]) / static_cast<double>(length) : 0;
    if (i == 0 || (ratio < scale) == shrinks) scale = ratio;
  }
  for (size_t i = 0; i < axes.size(); ++i) {
    int64_t& dim = query.At(dims, axes[i]);
    dim = stretches ? sizes[i] : Scaled(dim, known ? scale : 0, 0.5);
  }
}

void ResizeBy(Query& query, const Dims& axes, Dims& dims) {
  const size_t input = query.opset() >= 11 ? 2 : 1;
  const Tensor scales = query.Has(input) ? query.In(input) : query.Attribute("scales", DType::kFloat32);
  // With tf_crop_and_resize the specification scales the cropped length, but runtimes scale the whole length,
  // so the dims are unknown.
  const bool crops = query.Text("coordinate_transformation_mode") == "tf_crop_and_resize";
  const bool known =
      scales.has_elements() && scales.type == DType::kFloat32 && scales.count() == axes.size() && !crops;
  for (size_t i = 0; i < axes.size(); ++i) {
    int64_t& dim = query.At(dims, axes[i]);
    dim = Scaled(dim, known ? scales.elements<float>()[i] : 0, 0);
  }
}

}  // namespace

void Convolve(Query& query) { ConvolveWith(query, 1); }
void ConvolveQuantized(Query& query) { ConvolveWith(query, 3); }

void ConvolveTransposed(Query& query) {
  Dims dims = ApplyWindows(query, 1, TransposedLength);
  dims[1] = Times(query.Dim(1, 1), query.Int("group", 1));
  // `output_shape` is read from its end, since some files list the batch and channels in it too.
  const Dims given = query.Ints("output_shape");
  for (size_t back = 1; back <= given.size() && back + 2 <= dims.size(); ++back)
    dims[dims.size() - back] = given[given.size() - back];
  query.SetResultDims(dims);
}

void Pool(Query& query) {
  query.SetResultDims(ApplyWindows(query, kNoWeights, WindowCount));
  query.CopyResultDims(1, DType::kInt64);
}

void PoolGlobally(Query& query) {
  Dims dims = query.DimsOf(0, 2);
  std::fill(dims.begin() + 2, dims.end(), 1);
  query.SetResultDims(dims);
}

void Unpool(Query& query) {
  query.SetResultDims(query.Has(2) ? query.List(2) : ApplyWindows(query, kNoWeights, TransposedLength));
}

void Resize(Query& query) {
  Dims axes = query.Ints("axes");
  const bool has_sizes = query.Has(3) && query.Dim(3, 0) != 0;
  const bool ranked_by_sizes = !query.In(0).ranked && has_sizes && axes.empty();
  Dims dims = ranked_by_sizes ? Dims(query.List(3).size(), kUnknownDim) : query.DimsOf(0);
  if (axes.empty()) {
    while (axes.size() < dims.size()) axes.push_back(std::ssize(axes));
  }
  (has_sizes ? ResizeTo : ResizeBy)(query, axes, dims);
  query.SetResultDims(dims);
}

void DepthToSpace(Query& query) {
  const int64_t block = query.Int("blocksize", 0);
  query.SetResultDims({query.Dim(0, 0), Over(query.Dim(0, 1), block * block), Times(query.Dim(0, 2), block),
                       Times(query.Dim(0, 3), block)});
}

void SpaceToDepth(Query& query) {
  const int64_t block = query.Int("blocksize", 0);
  query.SetResultDims({query.Dim(0, 0), Times(query.Dim(0, 1), block * block), Over(query.Dim(0, 2), block),
                       Over(query.Dim(0, 3), block)});
}

// The grid is [batch, spatial axes..., coordinates].
void GridSample(Query& query) {
  Dims dims = query.DimsOf(1, 3);
  dims.pop_back();
  dims.insert(dims.begin() + 1, query.Dim(0, 1));
  query.SetResultDims(dims);
}

void AffineGrid(Query& query) {
  Dims dims = query.List(1);
  if (dims.size() < 3) return;
  dims.erase(dims.begin() + 1);
  dims.push_back(std::ssize(dims) - 1);
  query.SetResultDims(dims);
}

void RoiAlign(Query& query) {
  Dims size = query.Ints("pooled_shape");
  if (size.size() != 2) size = {query.Int("output_height", 1), query.Int("output_width", 1)};
  query.SetResultDims({query.Dim(1, 0), query.Dim(0, 1), size[0], size[1]});
}

void Col2Im(Query& query) {
  int64_t channels = query.Dim(0, 1);
  for (const int64_t length : query.List(2)) channels = Over(channels, length);
  Dims dims = {query.Dim(0, 0), channels};
  for (const int64_t length : query.List(1)) dims.push_back(length);
  query.SetResultDims(dims);
}

}  // namespace scanpad::shapes
