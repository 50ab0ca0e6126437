// Replacing a Pad by one that lacks a forbidden mode, negative pads, `axes` or fill value, or by other
// operators.
#include <algorithm>

#include "kernels/convert.h"
#include "pad/plan.h"
#include "rewrite/lower/copied_borders.h"
#include "rewrite/lower/lower.h"

namespace scanpad::rewrite {
namespace {

using enum Feature;

// Since opset 21 Pad also takes float8, 4-bit and 2-bit types. Slice, Gather and Concat do not.
constexpr TypeSet kSliceable = types::kAll13 | SetOf(DType::kUnknown);

bool ContainsAny(const Features& features, std::initializer_list<Feature> wanted) {
  return std::ranges::any_of(wanted, [&](Feature feature) { return Contains(features, feature); });
}

bool ReplacesOperator(const Features& removed) {
  return ContainsAny(removed, {kPad, kReflect, kEdge, kWrap, kNonImageBorder, kReflectBeyondLastTwoAxes,
                               kReflectOfOpenDims, kPadAttributes});
}

class PadLowering {
 public:
  PadLowering(Host& host, const Site& site, Ref data, Builder& builder)
      : host_(host), site_(site), builder_(builder), data_(data), dims_(site.dims), amounts_(site.amounts) {}

  Status Lower(const Features& removed) {
    const bool slices = ContainsAny(removed, {kCrop, kStoredCrop, kCroppedReflect});
    // A Pad that copies refuses an empty axis, so it cannot follow a Slice that may leave one.
    const bool replaces = ReplacesOperator(removed) || (slices && HasBorderThatMayBeEmpty());
    if (!replaces && !slices && !DropsAxes(removed) && site_.opset >= kPadInputsOpset) return Fold();
    if (site_.operands[kPads].is_computed()) return SpreadComputedPads();
    if (replaces || slices) {
      SCANPAD_TRY(CheckSliceable());
      if (site_.opset == kSliceInputsOpset) ForgetSymbols(replaces && site_.mode != PadMode::kConstant);
      TakeOutCrops();
    }
    data_ = builder_.Slice(data_, crops_before_);
    if (replaces) {
      for (size_t axis = 0; axis < dims_.size(); ++axis) SCANPAD_TRY(AddBorders(axis));
    } else if (const Dims pads = ListPads(amounts_);
               std::ranges::any_of(pads, [](int64_t pad) { return pad != 0; })) {
      SCANPAD_TRY(PadEveryAxis(pads));
    }
    builder_.Slice(data_, crops_after_);
    return {};
  }

 private:
  // A crop that is as large as the border can make a valid, empty result: [0, 3] by (-2, 2) on axis 0.
  [[nodiscard]] bool MayBeEmpty(size_t axis) const {
    const auto [before, after] = site_.amounts[axis];
    return std::max(before, after) > 0 && std::min(before, after) <= -std::max(before, after);
  }

  [[nodiscard]] bool HasBorderThatMayBeEmpty() const {
    for (size_t axis = 0; site_.mode != PadMode::kConstant && axis < dims_.size(); ++axis) {
      if (!IsKnown(dims_[axis]) && MayBeEmpty(axis)) return true;
    }
    return false;
  }

  Status Fold() {
    if (!site_.value_attribute.empty() && !site_.fill) return builder_.NotKnown("the type of its data");
    builder_.Original({data_, builder_.Folded(kPads), builder_.Folded(kValue), builder_.Folded(kAxes)},
                      Mode());
    return {};
  }

  // Does without `axes` where only a run shows the pads. A 0 is appended to them, and each end of each axis
  // then picks its own amount or that 0.
  Status SpreadComputedPads() {
    const size_t rank = dims_.size();
    const int64_t count = std::ssize(site_.axes);
    Dims picks(2 * rank, 2 * count);
    for (int64_t i = 0; i < count; ++i) {
      size_t axis = 0;
      SCANPAD_TRY(NormaliseAxis(site_.axes[i], rank, axis));
      picks[axis] = i;
      picks[rank + axis] = count + i;
    }
    const Ref with_zero = builder_.Concat({Ref::To(kPads), builder_.Ints(Dims{0})}, 0);
    builder_.Original({data_, builder_.Gather(with_zero, 0, picks), builder_.Folded(kValue)}, Mode());
    return {};
  }

  [[nodiscard]] std::string Mode() const { return StringAttribute("mode", NameOf(site_.mode)); }

  [[nodiscard]] Status CheckSliceable() const {
    if (!Has(kSliceable, site_.type)) return Unsupported("Slice and Concat do not take {}", site_.type);
    if (std::ranges::all_of(site_.pads, [](int64_t pad) { return -kMaxDim <= pad && pad <= kMaxDim; }))
      return {};
    return Unsupported("its pads are {}, and the limit for one is 2^53 - 1", site_.pads);
  }

  // ONNX's shape inference for Slice-10, and no other version, gives the result the symbol of the
  // sliced dim, and onnxruntime then reuses a buffer of the wrong size. A Concat of one input drops that
  // symbol.
  void ForgetSymbols(bool copies_borders) {
    for (size_t axis = 0; axis < dims_.size(); ++axis) {
      const bool crops = amounts_[axis].before < 0 || amounts_[axis].after < 0;
      if (IsKnown(dims_[axis]) || !(crops || (copies_borders && site_.works_on(axis)))) continue;
      data_ = builder_.Op("Concat", {data_}, IntAttribute("axis", static_cast<int64_t>(axis)));
    }
  }

  // Moves the negative `amounts_` into `crops_before_` and `crops_after_`, and sets `dims_` to what is kept.
  void TakeOutCrops() {
    for (size_t axis = 0; axis < dims_.size(); ++axis) {
      PadAmounts& amounts = amounts_[axis];
      if (amounts.before >= 0 && amounts.after >= 0) continue;
      const int64_t start = std::max<int64_t>(-amounts.before, 0);
      const PadAmounts rest = {std::max<int64_t>(amounts.before, 0), std::max<int64_t>(amounts.after, 0)};
      int64_t& length = dims_[axis];
      if (!IsKnown(length)) {
        // A crop that goes past the data eats into a constant border: [1, 2] by (-3, 2) is one fill
        // value. Only cropping last gives that at every length.
        const bool last = site_.mode == PadMode::kConstant && rest.before + rest.after > 0;
        (last ? crops_after_ : crops_before_)
            .push_back({axis, start, amounts.after < 0 ? amounts.after : kToTheEnd});
        amounts = rest;
      } else if (const int64_t kept = amounts.Kept(length); kept > 0) {
        crops_before_.push_back({axis, start, start + kept});
        length = kept;
        amounts = rest;
      } else {
        // Nothing is kept. Cropping last spares the back end an empty tensor.
        amounts = {0, length + amounts.before + amounts.after};
        crops_after_.push_back({axis, length, length + amounts.after});
      }
    }
  }

  Status MakeBorder(size_t axis, int64_t width, bool after, Ref& border) {
    if (site_.mode == PadMode::kConstant) return builder_.Border(data_, dims_, axis, width, border);
    return CopyBorder(host_, site_.opset, data_,
                      {site_.mode, axis, dims_[axis], width, after, MayBeEmpty(axis)}, builder_, border);
  }

  Status AddBorders(size_t axis) {
    const auto [before, after] = amounts_[axis];
    std::vector<Ref> parts;
    if (before > 0) SCANPAD_TRY(MakeBorder(axis, before, false, parts.emplace_back()));
    parts.push_back(data_);
    if (after > 0) SCANPAD_TRY(MakeBorder(axis, after, true, parts.emplace_back()));
    data_ = builder_.Concat(std::move(parts), axis);
    if (IsKnown(dims_[axis])) dims_[axis] += before + after;
    return {};
  }

  Status PadEveryAxis(const Dims& pads) {
    const bool has_attribute = !site_.value_attribute.empty();
    if (site_.opset < kPadInputsOpset) {
      const std::string value = has_attribute ? FloatAttribute("value", site_.value_attribute) : "";
      data_ = builder_.Original({data_},
                                Mode() + IntsAttribute(site_.opset == 1 ? "paddings" : "pads", pads) + value);
      return {};
    }
    if (has_attribute && !site_.fill) return builder_.NotKnown("the type of its data");
    data_ = builder_.Original({data_, builder_.Ints(pads), builder_.Folded(kValue)}, Mode());
    return {};
  }

  Host& host_;
  const Site& site_;
  Builder& builder_;
  // The result so far, and its dims.
  Ref data_;
  Dims dims_;
  std::vector<PadAmounts> amounts_;
  std::vector<Range> crops_before_;
  std::vector<Range> crops_after_;
};

// Makes `bytes` the fill value, as a new constant.
void SetValue(DType type, const std::string& bytes, Site& site) {
  site.type = type;
  site.fill = bytes;
  site.value_attribute.clear();
  site.operands[kValue] = {.given = true, .constant = Constant::Filled(type, {}, bytes)};
}

}  // namespace

Status LowerPad(Host& host, const Site& site, const Features& removed, Builder& builder) {
  const std::string fill = site.fill.value_or("");
  const bool avoids_value = Contains(removed, kIntegerValue);
  const bool needs_value = site.mode == PadMode::kConstant && !site.fills_with_zero();
  // float32 holds every integer of 16 bits. A wider one is padded as pad(x - value, 0) + value, which
  // is exact because integers wrap around.
  const bool casts = Contains(removed, kUint8Pad) || (avoids_value && SizeOf(site.type) <= 2);
  const bool offsets = avoids_value && !casts && needs_value && !ReplacesOperator(removed);

  Site inner = site;
  Ref data = Ref::To(kData);
  Ref offset;
  for (Operand& operand : inner.operands)
    operand.stored = operand.stored && !Contains(removed, kSharedOperand);
  if (Contains(removed, kNegativeAxes)) {
    if (!site.ranked) return builder.NotKnown("the rank of its data");
    for (int64_t& axis : inner.axes) axis += axis < 0 ? std::ssize(site.dims) : 0;
    inner.operands[kAxes] = {.given = true,
                             .constant = Constant::OfInts(Dims{std::ssize(inner.axes)}, inner.axes)};
  }
  if (casts) {
    float value = 0;
    Convert(site.type, DType::kFloat32, fill.data(), &value, 1);
    SetValue(DType::kFloat32, ElementOf(DType::kFloat32, value), inner);
    data = builder.Cast(data, DType::kFloat32);
  } else if (avoids_value) {
    inner.operands[kValue] = {};
  } else if (Contains(removed, kImplicitValue)) {
    SetValue(site.type, fill, inner);
  }
  if (offsets) {
    offset = builder.Store(Constant::Filled(site.type, {}, fill));
    data = builder.Op("Sub", {data, offset});
  }
  builder.UseSite(inner);
  Status status = PadLowering(host, inner, data, builder).Lower(removed);
  builder.UseSite(site);
  if (casts) builder.Cast(builder.Result(), site.type);
  if (offsets) builder.Op("Add", {builder.Result(), offset});
  return status;
}

}  // namespace scanpad::rewrite
