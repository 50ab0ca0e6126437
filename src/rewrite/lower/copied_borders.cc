#include "rewrite/lower/copied_borders.h"

#include <algorithm>
#include <numeric>

#include "core/unreachable.h"

namespace scanpad::rewrite {
namespace {

// Each element of a border may take a Gather index of 8 bytes.
constexpr int64_t kMaxBorderWidth = int64_t{1} << 22;
// Where Slice cannot step backwards, reflecting an axis of unknown length takes one Slice for each element.
constexpr int64_t kMaxMirrorWidthWithoutSteps = 64;
constexpr int64_t kMaxCopiesInConcat = 8;

// The index that each element of the border copies. It pads the list [0, 1, 2, ...] with the Pad kernel,
// so that no mode's rule is written twice. A border reads at most width + 1 elements from an end, so
// the middle of a long list is left out.
Dims SourceIndices(Host& host, const BorderSpec& spec) {
  const int64_t count = std::min(spec.length, 2 * (spec.width + 1));
  Dims indices(static_cast<size_t>(count));
  std::iota(indices.begin(), indices.end(), 0);
  for (size_t i = indices.size() / 2; i < indices.size(); ++i) indices[i] += spec.length - count;

  const int64_t padded_count = count + spec.width;
  Dims padded(static_cast<size_t>(padded_count));
  const PadAmounts amounts = {spec.after ? 0 : spec.width, spec.after ? spec.width : 0};
  StreamPad(host, {.mode = spec.mode, .amounts = {&amounts, 1}, .fill = {}},
            {DType::kInt64, {&count, 1}, ByteRef::At(indices.data())}, {&padded_count, 1},
            {ByteRef::At(padded.data())});
  const auto first = padded.begin() + static_cast<ptrdiff_t>(spec.after ? count : 0);
  return {first, first + static_cast<ptrdiff_t>(spec.width)};
}

Ref OfKnownLength(Host& host, Ref data, const BorderSpec& spec, Builder& builder) {
  const Dims indices = SourceIndices(host, spec);
  const bool is_run =
      std::ranges::adjacent_find(indices, [](int64_t a, int64_t b) { return b != a + 1; }) == indices.end();
  return is_run && builder.CanSlice() ? builder.Slice(data, {spec.axis, indices.front(), indices.back() + 1})
                                      : builder.Gather(data, spec.axis, indices);
}

// An axis of unknown length may be shorter than its border, which then holds several periods. Slice
// clamps, so the same steps serve both cases: take as much of a period as can matter, repeat it as
// often as a period of one element would need, and cut.
class AnyLength {
 public:
  AnyLength(const BorderSpec& spec, Builder& builder) : spec_(spec), builder_(builder) {}

  Ref Edge(Ref data) {
    const Ref edge = End(data, 1, spec_.after);
    if (spec_.width == 1) return edge;
    // Gather fails on an empty axis.
    if (spec_.may_be_empty) return Repeat({edge});
    return builder_.Gather(edge, spec_.axis, Dims(static_cast<size_t>(spec_.width), 0));
  }

  Ref Wrap(Ref data) {
    const Ref period = End(data, spec_.width, !spec_.after);
    return spec_.width == 1 ? period : Repeat({period});
  }

  // Before a b c d, the period is a b c d c b. After it, it is c b a b c d.
  Ref Reflect(Ref data, bool has_steps) {
    const Ref end = End(data, spec_.width + 1, spec_.after);
    std::vector<Ref> period;
    if (spec_.width > 1 && has_steps) {
      period.push_back(builder_.SliceBackwards(end, {spec_.axis, -2, 0}));
    } else if (spec_.width > 1) {
      const Ref all_but_last = builder_.Slice(end, {spec_.axis, 0, -1});
      for (int64_t i = spec_.width - 1; i > 0; --i)
        period.push_back(builder_.Slice(all_but_last, {spec_.axis, i, i + 1}));
    }
    period.insert(spec_.after ? period.end() : period.begin(), end);
    return Repeat(std::move(period));
  }

 private:
  // The first or the last `count` elements, or all if there are fewer.
  Ref End(Ref data, int64_t count, bool last) {
    return builder_.Slice(data, last ? Range{spec_.axis, -count, kToTheEnd} : Range{spec_.axis, 0, count});
  }

  // Concatenates up to kMaxCopiesInConcat copies of `period` and cuts the result to the border's width,
  // until it is wide enough even if a period is one element. A cut leaves either whole periods or the
  // finished border, so the next round can repeat what is left.
  Ref Repeat(std::vector<Ref> period) {
    for (int64_t at_least = 1;;) {
      const int64_t copies = std::min(kMaxCopiesInConcat, (spec_.width + at_least - 1) / at_least);
      std::vector<Ref> parts;
      for (int64_t i = 0; i < copies; ++i) parts.insert(parts.end(), period.begin(), period.end());
      const Ref cut = End(builder_.Concat(std::move(parts), spec_.axis), spec_.width, !spec_.after);
      at_least *= copies;
      if (at_least >= spec_.width) return cut;
      period = {cut};
    }
  }

  const BorderSpec& spec_;
  Builder& builder_;
};

}  // namespace

Status CopyBorder(Host& host, int64_t opset, Ref data, const BorderSpec& spec, Builder& builder,
                  Ref& border) {
  if (spec.width > kMaxBorderWidth)
    return Unsupported("it pads by {}, and the limit for a border of copies is {}", spec.width,
                       kMaxBorderWidth);
  if (IsKnown(spec.length)) {
    border = OfKnownLength(host, data, spec, builder);
    return {};
  }
  AnyLength any_length(spec, builder);
  const bool has_steps = opset >= kSliceInputsOpset && builder.Allows(Feature::kBackwardSlice);
  switch (spec.mode) {
    case PadMode::kEdge: border = any_length.Edge(data); return {};
    case PadMode::kWrap: border = any_length.Wrap(data); return {};
    case PadMode::kReflect:
      if (!has_steps && spec.width > kMaxMirrorWidthWithoutSteps) return builder.LengthNotKnown(spec.axis);
      border = any_length.Reflect(data, has_steps);
      return {};
    // Mode constant copies nothing, and ONNX has no mode symmetric.
    case PadMode::kConstant:
    case PadMode::kSymmetric: break;
  }
  Unreachable();
}

}  // namespace scanpad::rewrite
