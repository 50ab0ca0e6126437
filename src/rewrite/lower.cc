#include "rewrite/lower.h"

#include <algorithm>

namespace scanpad::rewrite {
namespace {

using enum Feature;

// Pads that are computed may turn out negative.
bool MayCrop(const Site& site) {
  return site.operands[kPads].is_computed() ||
         std::ranges::any_of(site.pads, [](int64_t pad) { return pad < 0; });
}

Named FindNamed(const Site& site, const Without& without) {
  if (without.has(site.op)) return {site.op};
  Named named;
  const auto add = [&](Feature feature, bool is_used) {
    if (is_used && without.has(feature)) named.push_back(feature);
  };
  const bool is_pad = site.op == kPad;
  add(FeatureOf(site.mode), is_pad);
  add(kCrop, is_pad && MayCrop(site));
  add(kAxesInput, site.operands[kAxes].given);
  add(kExclusive, site.exclusive);
  add(kReverse, site.reverse);
  return named;
}

const char* OperandName(const Site& site, size_t input) {
  constexpr std::array kNames = {"data", "pads", "constant_value", "axes"};
  return site.op == kPad ? kNames[input] : "axis";
}

Status RequireSettled(const Site& site) {
  for (const Input input : {kPads, kAxes}) {
    if (site.operands[input].is_computed()) return NotKnown(Format("its input {}", OperandName(site, input)));
  }
  return site.ranked ? Status() : NotKnown("the rank of its data");
}

// Empty if there is nothing to fold.
std::string DescribeFolding(const Site& site) {
  if (site.op == kPad && site.opset < kPadInputsOpset) return {};
  // Of unknown type, a value attribute cannot become an input, and then neither can the pads.
  if (!site.value_attribute.empty() && !site.fill) return {};
  std::vector<std::string_view> folded;
  for (size_t input = kPads; input < kInputCount; ++input) {
    const Operand& operand = site.operands[input];
    if (operand.constant && !operand.stored) folded.emplace_back(OperandName(site, input));
  }
  if (folded.empty()) return {};
  const std::string text =
      Format("stored {} as {}", InWords(folded), folded.size() > 1 ? "constants" : "a constant");
  return site.pads.empty() ? text : Format("{}, with pads {}", text, site.pads);
}

std::string DescribeLowering(const Named& named, const Replacement& replacement) {
  if (replacement.steps.empty()) return "removed, since it changes nothing";
  std::vector<std::string_view> names;
  for (const Feature feature : named) names.emplace_back(NameOf(feature));
  const bool is_kept = replacement.steps.size() == 1 && replacement.steps[0].is_original;
  if (is_kept) return Format("given pads for every axis, to do without {}", InWords(names));
  return Format("replaced by {}, to do without {}", replacement.ListOperators(), InWords(names));
}

}  // namespace

Feature FeatureOf(PadMode mode) {
  switch (mode) {
    case PadMode::kReflect: return kReflect;
    case PadMode::kEdge: return kEdge;
    case PadMode::kWrap: return kWrap;
    default: return kPad;
  }
}

bool MayConcern(const Without& without, Feature op) {
  const auto has = [&](Feature feature) { return without.has(feature); };
  if (op == kPad) return std::ranges::any_of(std::array{op, kReflect, kEdge, kWrap, kCrop, kAxesInput}, has);
  return std::ranges::any_of(std::array{op, kExclusive, kReverse}, has);
}

Status Lower(Host& host, const Site& site, const Without& without, Replacement& replacement) {
  const bool is_pad = site.op == kPad;
  if (is_pad && site.operands[kPads].constant &&
      std::ranges::all_of(site.pads, [](int64_t pad) { return pad == 0; })) {
    replacement.description = "removed, since it pads nothing";
    return {};
  }
  const Named named = FindNamed(site, without);
  if (named.empty()) {
    replacement.description = DescribeFolding(site);
    if (replacement.description.empty()) return {};
  } else {
    SCANPAD_TRY(RequireSettled(site));
  }
  Builder builder(site, replacement);
  SCANPAD_TRY(is_pad ? LowerPad(host, site, named, builder)
                     : LowerScan(site, named, !without.has(kPad), builder));
  if (!named.empty()) replacement.description = DescribeLowering(named, replacement);
  return {};
}

}  // namespace scanpad::rewrite
