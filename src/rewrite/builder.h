// Adding steps to a replacement, each in the form that the site's opset has.
#pragma once

#include <cstdint>
#include <vector>

#include "rewrite/replacement.h"
#include "rewrite/site.h"

namespace scanpad::rewrite {

// From these opsets on, Slice and Pad take their settings as inputs. With that, Slice gains steps.
inline constexpr int64_t kSliceInputsOpset = 10;
inline constexpr int64_t kPadInputsOpset = 11;

// The end of a Slice that goes as far as the axis does. Its negative is the same, backwards.
inline constexpr int64_t kToTheEnd = INT64_MAX;

// A part of one axis, as Slice takes it: negative places count from the end, and both are clamped.
struct Range {
  size_t axis;
  int64_t start;
  int64_t end;
};

class Builder {
 public:
  Builder(const Site& site, Replacement& replacement) : site_(site), replacement_(replacement) {}

  Ref Op(const char* op_type, std::vector<Ref> inputs, std::string attributes = {});
  // The node's own operator.
  Ref Original(std::vector<Ref> inputs, std::string attributes);
  Ref Ints(DimsView values);
  // An operand of the node: as a new constant if it is known and not yet stored.
  Ref Folded(Input input);

  // With no ranges, and with one part, these two add no step.
  Ref Slice(Ref data, const std::vector<Range>& ranges);
  Ref Concat(std::vector<Ref> parts, size_t axis);
  Ref Slice(Ref data, Range range) { return Slice(data, std::vector{range}); }
  // Needs kSliceInputsOpset.
  Ref SliceBackwards(Ref data, Range range);
  Ref Gather(Ref data, size_t axis, DimsView indices);

  // Whether Border gives a stored constant.
  [[nodiscard]] bool CanStoreBorder(DimsView dims, size_t axis, int64_t width) const;
  // The site's fill value, with the `dims` of `data` except for `width` along `axis`.
  Status Border(Ref data, DimsView dims, size_t axis, int64_t width, Ref& border);

 private:
  Ref SliceWithInputs(Ref data, const Dims& starts, const Dims& ends, const Dims& axes, Ref steps);
  Ref ShapeOfBorder(Ref data, size_t rank, size_t axis, int64_t width);

  const Site& site_;
  Replacement& replacement_;
};

// Why a node cannot be rewritten: `what` is, for example, "the length of axis 2".
inline constexpr std::string_view kNotKnown = "is not known before the model runs";
Status NotKnown(const std::string& what);
Status LengthNotKnown(size_t axis);
// `pads` as Pad lists them.
Dims ListPads(const std::vector<PadAmounts>& amounts);

}  // namespace scanpad::rewrite
