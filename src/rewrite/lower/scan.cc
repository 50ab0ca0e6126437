// CumSum and CumProd without their flags, or without the operator.
#include "rewrite/lower/lower.h"

namespace scanpad::rewrite {
namespace {

class ScanLowering {
 public:
  ScanLowering(const Site& site, Builder& builder) : site_(site), builder_(builder) {}

  // Keeps the operator. `reverse` becomes a flip before and after it, and `exclusive` a shift after it.
  Status KeepOperator(const Features& removed) {
    const bool flips = Contains(removed, Feature::kReverse);
    const bool shifts = Contains(removed, Feature::kExclusive);
    const bool reverse = site_.reverse && !flips;
    std::string attributes;
    if (site_.exclusive && !shifts) attributes += IntAttribute("exclusive", 1);
    if (reverse) attributes += IntAttribute("reverse", 1);

    if (flips) Flip();
    const Ref axis = Contains(removed, Feature::kNegativeAxisOfVector)
                         ? builder_.Store(Constant::OfInts({}, Dims{0}))
                         : builder_.Folded(kAxis);
    data_ = builder_.Original({data_, axis}, attributes);
    if (shifts) SCANPAD_TRY(Shift(reverse));
    if (flips) Flip();
    return {};
  }

  // After the round with distance d, each element holds the total of the 2d that end at it:
  //
  //   a      b      c        d
  //   a    a+b    b+c      c+d    d = 1
  //   a    a+b  a+b+c  a+b+c+d    d = 2
  //
  // The first d elements are passed on as they are, so no constant is needed, nor any other dim.
  Status ReplaceOperator() {
    const int64_t n = length();
    if (!IsKnown(n)) return builder_.LengthNotKnown(site_.axis);
    // The operator keeps the running value of a half-width float in float32.
    const bool widens = Has(types::kHalves, site_.type) && n > 1;
    if (widens) Cast(DType::kFloat32);
    for (int64_t distance = 1; distance < n; distance *= 2) {
      const Ref earlier = Part(0, n - distance);
      const Ref later = Part(distance, n);
      const Ref totals = builder_.Op(site_.op == Feature::kCumSum ? "Add" : "Mul", {earlier, later});
      const Ref done = site_.reverse ? Part(n - distance, n) : Part(0, distance);
      data_ =
          builder_.Concat(site_.reverse ? std::vector{totals, done} : std::vector{done, totals}, site_.axis);
    }
    if (widens) Cast(site_.type);
    return site_.exclusive ? Shift(site_.reverse) : Status();
  }

 private:
  [[nodiscard]] int64_t length() const { return site_.dims[site_.axis]; }

  Ref Part(int64_t start, int64_t end) { return builder_.Slice(data_, {site_.axis, start, end}); }

  void Cast(DType type) { data_ = builder_.Cast(data_, type); }

  void Flip() { data_ = builder_.Flip(data_, site_.axis); }

  // Turns an inclusive result [a, b, c] into the exclusive [0, a, b], or [1, a, b] for a product.
  // Subtracting the input would turn an infinity into NaN. The 0 is added before the last element is
  // cut off, so that an empty axis stays empty.
  Status Shift(bool reverse) {
    const bool can_concat = builder_.CanStoreBorder(site_.dims, site_.axis, 1) &&
                            (site_.axis > 0 || builder_.Allows(Feature::kConstantOnFirstAxis));
    if (!can_concat && builder_.Allows(Feature::kPad) && (site_.fill || site_.op == Feature::kCumSum)) {
      PadByOne(reverse);
    } else {
      Ref border;
      SCANPAD_TRY(builder_.Border(data_, site_.dims, site_.axis, 1, border));
      data_ = builder_.Concat(reverse ? std::vector{data_, border} : std::vector{border, data_}, site_.axis);
    }
    const bool known = IsKnown(length());
    data_ = reverse ? Part(1, known ? length() + 1 : kToTheEnd) : Part(0, known ? length() : -1);
    return {};
  }

  void PadByOne(bool at_end) {
    std::vector<PadAmounts> amounts(site_.dims.size(), {0, 0});
    (at_end ? amounts[site_.axis].after : amounts[site_.axis].before) = 1;
    const Ref pads = builder_.Ints(ListPads(amounts));
    if (!site_.fill || (site_.op == Feature::kCumSum && builder_.Allows(Feature::kImplicitValue))) {
      data_ = builder_.Op("Pad", {data_, pads});
      return;
    }
    const Ref value = builder_.Store(Constant::Filled(site_.type, {}, *site_.fill));
    if (Has(types::kFloats, site_.type) || builder_.Allows(Feature::kIntegerValue)) {
      data_ = builder_.Op("Pad", {data_, pads, value});
    } else {
      // Integers wrap around, so pad(x - value, 0) + value is exact.
      data_ = builder_.Op("Add", {builder_.Op("Pad", {builder_.Op("Sub", {data_, value}), pads}), value});
    }
  }

  const Site& site_;
  Builder& builder_;
  Ref data_ = Ref::To(kData);
};

}  // namespace

Status LowerScan(const Site& site, const Features& removed, Builder& builder) {
  ScanLowering lowering(site, builder);
  return Contains(removed, site.op) ? lowering.ReplaceOperator() : lowering.KeepOperator(removed);
}

}  // namespace scanpad::rewrite
