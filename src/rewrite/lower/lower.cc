#include "rewrite/lower/lower.h"

namespace scanpad::rewrite {
namespace {

using enum Feature;

// Whether the feature can be removed from a Pad whose pads are not known.
bool NeedsNoPads(Feature feature) {
  return feature == kImplicitValue || feature == kIntegerValue || feature == kUint8Pad ||
         feature == kSharedOperand || feature == kNegativeAxes || feature == kAxesBesideTranspose;
}

Status RequireStatic(const Site& site, Builder& builder) {
  for (const Input input : {kPads, kAxes}) {
    if (site.operands[input].is_computed())
      return builder.NotKnown(Format("its input {}", site.OperandName(input)));
  }
  return site.ranked ? Status() : builder.NotKnown("the rank of its data");
}

// Says which known operands will be stored as constants. Empty if there are none.
std::string DescribeFolding(const Site& site) {
  if (site.op == kPad && site.opset < kPadInputsOpset) return {};
  // If the data's type is unknown, a `value` attribute cannot become an input, and then neither can the pads.
  if (!site.value_attribute.empty() && !site.fill) return {};
  std::vector<std::string_view> folded;
  for (size_t input = kPads; input < kInputCount; ++input) {
    const Operand& operand = site.operands[input];
    if (operand.constant && !operand.stored) folded.emplace_back(site.OperandName(input));
  }
  if (folded.empty()) return {};
  const std::string text =
      Format("stored {} as {}", InWords(folded), folded.size() > 1 ? "constants" : "a constant");
  return site.pads.empty() ? text : Format("{}, with pads {}", text, site.pads);
}

std::string DescribeLowering(const Features& removed, const Replacement& replacement) {
  if (replacement.steps.empty()) return "removed, since it changes nothing";
  std::vector<std::string_view> names;
  for (const Feature feature : removed) names.emplace_back(NameOf(feature));
  if (replacement.steps.size() > 1 || !replacement.steps[0].is_original)
    return Format("replaced by {}, to do without {}", replacement.ListOperators(), InWords(names));
  return Format("given {}, to do without {}", DropsAxes(removed) ? "pads for every axis" : "new operands",
                InWords(names));
}

}  // namespace

Features FindForbidden(const Site& site, const Restrictions& restrictions) {
  Features found;
  const bool drops_operator = restrictions.forbids(site.op);
  if (drops_operator) found.push_back(site.op);
  for (auto feature = kReflect; feature < kComputedOperand;
       feature = Feature(static_cast<int>(feature) + 1)) {
    // Computed pads may turn out negative. They count as a crop if the caller named `crop` in `without`, but
    // not if only the target lacks it.
    const bool may_crop = feature == kCrop && site.op == kPad && site.operands[kPads].is_computed() &&
                          restrictions.without.has(kCrop);
    const bool is_relevant = !drops_operator || feature == kIntegerValue || feature == kUint8Pad;
    if (is_relevant && restrictions.forbids(feature) && (may_crop || site.Has(feature)))
      found.push_back(feature);
  }
  return found;
}

bool MayConcern(const FeatureSet& without, Feature op) {
  const auto has = [&](Feature feature) { return without.has(feature); };
  if (op == kPad) return std::ranges::any_of(std::array{op, kReflect, kEdge, kWrap, kCrop, kAxesInput}, has);
  return std::ranges::any_of(std::array{op, kExclusive, kReverse}, has);
}

Status Lower(Host& host, const Site& site, const Restrictions& restrictions, Replacement& replacement) {
  const bool is_pad = site.op == kPad;
  if (is_pad && site.operands[kPads].constant &&
      std::ranges::all_of(site.pads, [](int64_t pad) { return pad == 0; })) {
    replacement.description = "removed, since it pads nothing";
    return {};
  }
  Features removed = FindForbidden(site, restrictions);
  // The Pad is written again as it is, and AddSeparators does the rest.
  const bool must_separate = std::erase(removed, kPadBeforePool) > 0;
  if (Contains(removed, kAxesInput)) std::erase(removed, kAxesBesideTranspose);
  // Pads for every axis list the open dims that `axes` left out.
  if (DropsAxes(removed) && site.is_static() && site.Has(kReflect) && !AllKnown(site.dims) &&
      restrictions.forbids(kReflectOfOpenDims) && !Contains(removed, kReflectOfOpenDims))
    removed.push_back(kReflectOfOpenDims);
  // TensorRT takes negative pads only if they are computed, so folding must not store any.
  if (site.Has(kCrop) && !site.operands[kPads].is_literal && !Contains(removed, kCrop) &&
      !Contains(removed, kPad))
    removed.push_back(kStoredCrop);
  if (removed.empty()) replacement.description = DescribeFolding(site);
  if (removed.empty() && replacement.description.empty() && !must_separate) return {};

  Builder builder(site, restrictions, replacement);
  if (!std::ranges::all_of(removed, NeedsNoPads)) SCANPAD_TRY(RequireStatic(site, builder));
  if (site.op == kBackwardSlice) {
    builder.Flip(Ref::To(kData), site.axis);
  } else {
    SCANPAD_TRY(is_pad ? LowerPad(host, site, removed, builder) : LowerScan(site, removed, builder));
  }
  SCANPAD_TRY(builder.CheckOperators());
  if (!removed.empty()) replacement.description = DescribeLowering(removed, replacement);
  return {};
}

}  // namespace scanpad::rewrite
