// CumSum and CumProd without their flags, or without the operator.
#include "rewrite/lower.h"

namespace scanpad::rewrite {
namespace {

class ScanLowering {
 public:
  ScanLowering(const Site& site, bool may_pad, Builder& builder)
      : site_(site), may_pad_(may_pad), builder_(builder) {}

  // The operator itself, between steps that stand for the flags that are named.
  Status KeepOperator(const Named& named) {
    const bool flips = Contains(named, Feature::kReverse);
    const bool shifts = Contains(named, Feature::kExclusive);
    const bool reverse = site_.reverse && !flips;
    std::string attributes;
    if (site_.exclusive && !shifts) attributes += IntAttribute("exclusive", 1);
    if (reverse) attributes += IntAttribute("reverse", 1);

    if (flips) Flip();
    data_ = builder_.Original({data_, builder_.Folded(kAxis)}, attributes);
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
    if (!IsKnown(n)) return LengthNotKnown(site_.axis);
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

  void Cast(DType type) {
    data_ = builder_.Op("Cast", {data_}, IntAttribute("to", static_cast<int64_t>(type)));
  }

  void Flip() {
    data_ = builder_.SliceBackwards(data_, {site_.axis, -1, IsKnown(length()) ? -length() - 1 : -kToTheEnd});
  }

  // Moves the result one place on, behind a 0 or a 1. Subtracting the input would turn an infinity
  // into NaN. The border comes before the cut, so that an empty axis stays empty.
  Status Shift(bool reverse) {
    if (may_pad_ && !builder_.CanStoreBorder(site_.dims, site_.axis, 1) && site_.op == Feature::kCumSum) {
      std::vector<PadAmounts> amounts(site_.dims.size(), {0, 0});
      (reverse ? amounts[site_.axis].after : amounts[site_.axis].before) = 1;
      data_ = builder_.Op("Pad", {data_, builder_.Ints(ListPads(amounts))});
    } else {
      Ref border;
      SCANPAD_TRY(builder_.Border(data_, site_.dims, site_.axis, 1, border));
      data_ = builder_.Concat(reverse ? std::vector{data_, border} : std::vector{border, data_}, site_.axis);
    }
    const bool known = IsKnown(length());
    data_ = reverse ? Part(1, known ? length() + 1 : kToTheEnd) : Part(0, known ? length() : -1);
    return {};
  }

  const Site& site_;
  bool may_pad_;
  Builder& builder_;
  Ref data_ = Ref::To(kData);
};

}  // namespace

Status LowerScan(const Site& site, const Named& named, bool may_pad, Builder& builder) {
  ScanLowering lowering(site, may_pad, builder);
  return Contains(named, site.op) ? lowering.ReplaceOperator() : lowering.KeepOperator(named);
}

}  // namespace scanpad::rewrite
