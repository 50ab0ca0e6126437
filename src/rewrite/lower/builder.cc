#include "rewrite/lower/builder.h"

#include <numeric>

namespace scanpad::rewrite {
namespace {

constexpr int64_t kExpandOpset = 8;
// A larger border is one element that Expand repeats, so that the file stays small.
constexpr uint64_t kMaxStoredBorderBytes = uint64_t{1} << 20;
constexpr uint64_t kMaxBorderBytesWithoutExpand = uint64_t{64} << 20;
// Gather takes an index of 8 bytes for each element of the axis that it flips.
constexpr int64_t kMaxStoredFlipLength = int64_t{1} << 17;
constexpr int64_t kRangeOpset = 11;

Dims WithLength(DimsView dims, size_t axis, int64_t length) {
  Dims changed(dims.begin(), dims.end());
  changed[axis] = length;
  return changed;
}

}  // namespace

Dims ListPads(const std::vector<PadAmounts>& amounts) {
  Dims pads;
  for (const PadAmounts each : amounts) pads.push_back(each.before);
  for (const PadAmounts each : amounts) pads.push_back(each.after);
  return pads;
}

bool Builder::CanSlice() const {
  return (Allows(Feature::kSliceOfOpenDims) || AllKnown(site_->dims)) &&
         (Allows(Feature::kSliceAttributes) || site_->opset >= kSliceInputsOpset);
}

Status Builder::CheckOperators() {
  if (restrictions_.target == nullptr) return {};
  for (const Fact& fact : restrictions_.target->facts) {
    if (!used_.has(fact.lacks)) continue;
    replacement_.lacks_knowledge = !AllKnown(site_->dims);
    return Unsupported("its replacement needs {}, which {} lacks", NameOf(fact.lacks),
                       restrictions_.target->version);
  }
  return {};
}

Status Builder::NotKnown(const std::string& what) {
  replacement_.lacks_knowledge = true;
  return Unsupported("{} is not known before the model runs", what);
}

Ref Builder::Op(const char* op_type, std::vector<Ref> inputs, std::string attributes) {
  const std::string_view name = op_type;
  if (name == "Slice" && !AllKnown(site_->dims)) used_.Add(Feature::kSliceOfOpenDims);
  if (name == "Slice" && site_->opset < kSliceInputsOpset) used_.Add(Feature::kSliceAttributes);
  if (name == "Concat" && inputs.size() == 1) used_.Add(Feature::kConcatOfOne);
  if (name == "Expand") used_.Add(Feature::kExpand);
  if (name == "Shape") used_.Add(Feature::kShape);
  return replacement_.Add(Step{op_type, std::move(inputs), std::move(attributes)});
}

Ref Builder::Original(std::vector<Ref> inputs, std::string attributes) {
  return replacement_.Add(Step{NameOf(site_->op), std::move(inputs), std::move(attributes), true});
}

Ref Builder::Store(Constant constant) {
  constant.is_shared = constant.is_shared && Allows(Feature::kSharedOperand);
  return replacement_.Add(std::move(constant));
}

Ref Builder::Ints(DimsView values) {
  return Store(Constant::OfInts(Dims{static_cast<int64_t>(values.size())}, values));
}

Ref Builder::Cast(Ref data, DType type) {
  return Op("Cast", {data}, IntAttribute("to", static_cast<int64_t>(type)));
}

Ref Builder::Folded(Input input) {
  const Operand& operand = site_->operands[input];
  if (operand.constant && !operand.stored) return Store(*operand.constant);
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
  if (site_->opset >= kSliceInputsOpset) return SliceWithInputs(data, starts, ends, axes, {});
  return Op("Slice", {data},
            IntsAttribute("axes", axes) + IntsAttribute("ends", ends) + IntsAttribute("starts", starts));
}

Ref Builder::SliceBackwards(Ref data, Range range) {
  used_.Add(Feature::kBackwardSlice);
  return SliceWithInputs(data, {range.start}, {range.end}, {static_cast<int64_t>(range.axis)},
                         Ints(Dims{-1}));
}

Ref Builder::Concat(std::vector<Ref> parts, size_t axis) {
  if (parts.size() == 1) return parts[0];
  return Op("Concat", std::move(parts), IntAttribute("axis", static_cast<int64_t>(axis)));
}

Ref Builder::Gather(Ref data, size_t axis, DimsView indices) {
  // Axis 0 may be open or cropped, so the data can have one row even if the site's dims do not say 1.
  const bool may_be_one_row = site_->dims.size() == 2 && (site_->dims[0] <= 1 || site_->works_on(0));
  if (axis == 1 && may_be_one_row && !Allows(Feature::kGatherAlongRow)) {
    const std::string swap = IntsAttribute("perm", Dims{1, 0});
    return Op("Transpose", {Gather(Op("Transpose", {data}, swap), 0, indices)}, swap);
  }
  return Op("Gather", {data, Ints(indices)}, IntAttribute("axis", static_cast<int64_t>(axis)));
}

// Gather is preferred, because several back ends get a backward Slice wrong.
Ref Builder::Flip(Ref data, size_t axis) {
  const int64_t length = site_->dims[axis];
  if (length > 0 && length <= kMaxStoredFlipLength) {
    Dims indices(static_cast<size_t>(length));
    std::iota(indices.rbegin(), indices.rend(), 0);
    return Gather(data, axis, indices);
  }
  if (Allows(Feature::kBackwardSlice) || site_->opset < kRangeOpset)
    return SliceBackwards(data, {axis, -1, IsKnown(length) ? -length - 1 : -kToTheEnd});
  const auto scalar = [&](int64_t value) { return Store(Constant::OfInts({}, {&value, 1})); };
  const Ref one = scalar(1);
  const Ref count = Op("Gather", {Op("Shape", {data}), scalar(static_cast<int64_t>(axis))});
  // Not Range(count - 1, -1, -1). onnxruntime turns a Gather of a Range into a Slice with the same bounds,
  // and an end of -1 makes that empty.
  const Ref indices = Op("Sub", {Op("Sub", {count, one}), Op("Range", {scalar(0), count, one})});
  return Op("Gather", {data, indices}, IntAttribute("axis", static_cast<int64_t>(axis)));
}

bool Builder::CanStoreBorder(DimsView dims, size_t axis, int64_t width) const {
  const Dims shape = WithLength(dims, axis, width);
  if (!site_->fill || !AllKnown(shape)) return false;
  const bool has_expand = site_->opset >= kExpandOpset && Allows(Feature::kExpand);
  const uint64_t max_bytes = !has_expand             ? kMaxBorderBytesWithoutExpand
                             : site_->stores_borders ? kMaxStoredBorderBytes
                                                     : 0;
  return CountOf(shape) <= max_bytes / std::max(site_->fill->size(), SizeOf(site_->type));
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
  if (axis == 0) used_.Add(Feature::kConstantOnFirstAxis);
  const Dims shape = WithLength(dims, axis, width);
  if (site_->fill && CanStoreBorder(dims, axis, width)) {
    Constant constant = Constant::Filled(site_->type, shape, *site_->fill);
    // OpenCV fails to load a model in which Concat reads one constant twice.
    constant.is_shared = false;
    border = Store(std::move(constant));
    return {};
  }
  const bool is_computed = site_->operands[kValue].is_computed() && site_->value_attribute.empty();
  if (!site_->fill && !is_computed) return NotKnown("the type of its data");
  if (site_->opset < kExpandOpset) {
    if (!AllKnown(shape)) return NotKnown("the shape of its data");
    return Unsupported("a border of dims {} is too large to store, and opset {} has no Expand", shape,
                       site_->opset);
  }
  // A computed value is one element, but of any rank.
  const Ref value = is_computed ? Op("Reshape", {Ref::To(kValue), Ints(Dims{1})})
                                : Store(Constant::Filled(site_->type, Dims{1}, *site_->fill));
  border =
      Op("Expand", {value, AllKnown(shape) ? Ints(shape) : ShapeOfBorder(data, dims.size(), axis, width)});
  return {};
}

}  // namespace scanpad::rewrite
