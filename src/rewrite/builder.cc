#include "rewrite/builder.h"

namespace scanpad::rewrite {
namespace {

constexpr int64_t kExpandOpset = 8;
// A larger border is one element that Expand repeats, so that the file stays small.
constexpr uint64_t kLargestStoredBorder = uint64_t{1} << 20;
// Where there is no Expand.
constexpr uint64_t kLargestStoredBorderOfOldOpsets = uint64_t{64} << 20;

Dims WithLength(DimsView dims, size_t axis, int64_t length) {
  Dims changed(dims.begin(), dims.end());
  changed[axis] = length;
  return changed;
}

}  // namespace

Status NotKnown(const std::string& what) { return Unsupported("{} {}", what, kNotKnown); }

Status LengthNotKnown(size_t axis) { return NotKnown(Format("the length of axis {}", axis)); }

Dims ListPads(const std::vector<PadAmounts>& amounts) {
  Dims pads;
  for (const PadAmounts each : amounts) pads.push_back(each.before);
  for (const PadAmounts each : amounts) pads.push_back(each.after);
  return pads;
}

Ref Builder::Op(const char* op_type, std::vector<Ref> inputs, std::string attributes) {
  return replacement_.Add(Step{op_type, std::move(inputs), std::move(attributes)});
}

Ref Builder::Original(std::vector<Ref> inputs, std::string attributes) {
  return replacement_.Add(Step{NameOf(site_.op), std::move(inputs), std::move(attributes), true});
}

Ref Builder::Ints(DimsView values) {
  return replacement_.Add(Constant::OfInts(Dims{static_cast<int64_t>(values.size())}, values));
}

Ref Builder::Folded(Input input) {
  const Operand& operand = site_.operands[input];
  if (operand.constant && !operand.stored) return replacement_.Add(*operand.constant);
  return operand.given ? Ref::To(input) : Ref();
}

Ref Builder::SliceWithInputs(Ref data, const Dims& starts, const Dims& ends, const Dims& axes, Ref steps) {
  return Op("Slice", {data, Ints(starts), Ints(ends), Ints(axes), steps});
}

Ref Builder::Slice(Ref data, const std::vector<Range>& ranges) {
  if (ranges.empty()) return data;
  Dims axes;
  Dims starts;
  Dims ends;
  for (const Range& range : ranges) {
    axes.push_back(static_cast<int64_t>(range.axis));
    starts.push_back(range.start);
    ends.push_back(range.end);
  }
  if (site_.opset >= kSliceInputsOpset) return SliceWithInputs(data, starts, ends, axes, {});
  return Op("Slice", {data},
            IntsAttribute("axes", axes) + IntsAttribute("ends", ends) + IntsAttribute("starts", starts));
}

Ref Builder::SliceBackwards(Ref data, Range range) {
  return SliceWithInputs(data, {range.start}, {range.end}, {static_cast<int64_t>(range.axis)},
                         Ints(Dims{-1}));
}

Ref Builder::Concat(std::vector<Ref> parts, size_t axis) {
  if (parts.size() == 1) return parts[0];
  return Op("Concat", std::move(parts), IntAttribute("axis", static_cast<int64_t>(axis)));
}

Ref Builder::Gather(Ref data, size_t axis, DimsView indices) {
  return Op("Gather", {data, Ints(indices)}, IntAttribute("axis", static_cast<int64_t>(axis)));
}

bool Builder::CanStoreBorder(DimsView dims, size_t axis, int64_t width) const {
  const Dims shape = WithLength(dims, axis, width);
  if (!site_.fill || !AllKnown(shape)) return false;
  const uint64_t largest = site_.opset < kExpandOpset ? kLargestStoredBorderOfOldOpsets
                           : site_.stores_borders     ? kLargestStoredBorder
                                                      : 0;
  return CountOf(shape) <= largest / std::max(site_.fill->size(), SizeOf(site_.type));
}

Ref Builder::ShapeOfBorder(Ref data, size_t rank, size_t axis, int64_t width) {
  const Ref shape = Op("Shape", {data});
  const auto place = static_cast<int64_t>(axis);
  std::vector<Ref> parts;
  if (axis > 0) parts.push_back(Slice(shape, {0, 0, place}));
  parts.push_back(Ints({&width, 1}));
  if (axis + 1 < rank) parts.push_back(Slice(shape, {0, place + 1, static_cast<int64_t>(rank)}));
  return Concat(std::move(parts), 0);
}

Status Builder::Border(Ref data, DimsView dims, size_t axis, int64_t width, Ref& border) {
  const Dims shape = WithLength(dims, axis, width);
  if (site_.fill && CanStoreBorder(dims, axis, width)) {
    Constant constant = Constant::Filled(site_.type, shape, *site_.fill);
    // OpenCV fails to load a model in which Concat reads one constant twice.
    constant.is_shared = false;
    border = replacement_.Add(std::move(constant));
    return {};
  }
  const bool is_computed = site_.operands[kValue].is_computed() && site_.value_attribute.empty();
  if (!site_.fill && !is_computed) return NotKnown("the type of its data");
  if (site_.opset < kExpandOpset) {
    if (!AllKnown(shape)) return NotKnown("the shape of its data");
    return Unsupported("a border of dims {} is too large to store, and opset {} has no Expand", shape,
                       site_.opset);
  }
  // A computed value is one element, but of any rank.
  const Ref value = is_computed ? Op("Reshape", {Ref::To(kValue), Ints(Dims{1})})
                                : replacement_.Add(Constant::Filled(site_.type, Dims{1}, *site_.fill));
  border =
      Op("Expand", {value, AllKnown(shape) ? Ints(shape) : ShapeOfBorder(data, dims.size(), axis, width)});
  return {};
}

}  // namespace scanpad::rewrite
