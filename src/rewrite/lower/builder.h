// Adding steps to a replacement, each in the form that the site's opset has.
#pragma once

#include <cstdint>
#include <vector>

#include "rewrite/lower/replacement.h"
#include "rewrite/site/site.h"
#include "rewrite/site/targets.h"

namespace scanpad::rewrite {

// The end of a Slice that goes as far as the axis does. A backward Slice ends at -kToTheEnd.
inline constexpr int64_t kToTheEnd = INT64_MAX;

// A part of one axis, as Slice takes it: negative places count from the end, and both are clamped.
struct Range {
  size_t axis;
  int64_t start;
  int64_t end;
};

class Builder {
 public:
  Builder(const Site& site, const Restrictions& restrictions, Replacement& replacement)
      : site_(&site), restrictions_(restrictions), replacement_(replacement) {}

  // Later calls take their operands and their fill from `site`, which must outlive them.
  void UseSite(const Site& site) { site_ = &site; }

  [[nodiscard]] bool Allows(Feature feature) const { return !restrictions_.forbids(feature); }
  // Whether the target runs a Slice of the site's data.
  [[nodiscard]] bool CanSlice() const;
  // Fails if any step so far needs something that the target lacks.
  Status CheckOperators();
  // The failure for a node that cannot be rewritten until `what` is known, such as "the length of axis 2".
  Status NotKnown(const std::string& what);
  Status LengthNotKnown(size_t axis) { return NotKnown(Format("the length of axis {}", axis)); }

  [[nodiscard]] Ref Result() const { return replacement_.result(); }

  Ref Op(const char* op_type, std::vector<Ref> inputs, std::string attributes = {});
  // Adds a step with the operator of the node that is replaced.
  Ref Original(std::vector<Ref> inputs, std::string attributes);
  Ref Store(Constant constant);
  Ref Ints(DimsView values);
  Ref Cast(Ref data, DType type);
  // An operand of the node: as a new constant if it is known and not yet stored.
  Ref Folded(Input input);

  // A Slice with no ranges and a Concat of one part add no step.
  Ref Slice(Ref data, const std::vector<Range>& ranges);
  Ref Concat(std::vector<Ref> parts, size_t axis);
  Ref Slice(Ref data, Range range) { return Slice(data, std::vector{range}); }
  // The site's opset must be at least kSliceInputsOpset.
  Ref SliceBackwards(Ref data, Range range);
  Ref Gather(Ref data, size_t axis, DimsView indices);
  // Reverses an axis of `data`, which has the site's dims.
  Ref Flip(Ref data, size_t axis);

  // Whether Border gives a stored constant.
  [[nodiscard]] bool CanStoreBorder(DimsView dims, size_t axis, int64_t width) const;
  // The site's fill value, with the `dims` of `data` except for `width` along `axis`.
  Status Border(Ref data, DimsView dims, size_t axis, int64_t width, Ref& border);

 private:
  Ref SliceWithInputs(Ref data, const Dims& starts, const Dims& ends, const Dims& axes, Ref steps);
  Ref ShapeOfBorder(Ref data, size_t rank, size_t axis, int64_t width);

  const Site* site_;
  const Restrictions& restrictions_;
  Replacement& replacement_;
  // What the steps so far need of a back end.
  FeatureSet used_;
};

// The amounts in the order of Pad's input `pads`: all the begins, and then all the ends.
Dims ListPads(const std::vector<PadAmounts>& amounts);

}  // namespace scanpad::rewrite
