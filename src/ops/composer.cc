#include "ops/composer.h"

#include <utility>

#include "kernels/cast.h"
#include "kernels/convert.h"
#include "ops/joined_formula.h"
#include "stream/transfer.h"

namespace scanpad {
namespace {

// The host starts a copy in about the time that it takes over this many bytes.
constexpr size_t kBytesPerHostCopy = 1024;

// Elements as they lie, or if it `repeats` the first of them over and over.
class StoredFormula final : public Formula {
 public:
  StoredFormula(Host& host, const Tensor& tensor, size_t count, Place outside, bool repeats)
      : Formula(host, tensor.type, count),
        buffer_(tensor.buffer),
        place_(outside.ours() ? Place::At(tensor.data()) : outside),
        repeats_(repeats) {}

  Elements Read(size_t first, size_t length, uint8_t* room, uint8_t* spare) const override {
    if (repeats_) return Repeating(place_.pointer(), length, room, spare);
    if (place_.ours()) return place_.pointer() + first * size;
    host.Copy(Place::At(room), place_ + first * size, length * size, {});
    return room;
  }

  void Write(size_t first, size_t length, Place to, uint8_t* spare) const override {
    if (repeats_) return Formula::Write(first, length, to, spare);
    Transfer(host, to, place_ + first * size, length * size);
  }

 private:
  Buffer buffer_;
  Place place_;
  bool repeats_;
};

FormulaPtr Stored(Host& host, const Tensor& tensor, size_t count, Place outside = {}, bool repeats = false) {
  return std::make_unique<StoredFormula>(host, tensor, count, outside, repeats);
}

}  // namespace

Status Composer::Compose(Host& host, const Call& call, std::span<LazyTensor* const> lazy,
                         const Tensor& result, FormulaPtr& formula) {
  Composer composer(host, call, lazy, result);
  formula = call.op.compose(composer);
  return std::move(composer.status_);
}

void Composer::Settle(LazyTensor* lazy) {
  if (lazy == nullptr) return;
  if (status_.ok()) status_ = lazy->Settle(host_);
  lazy->formula = nullptr;
  lazy->outside = {};
}

void Composer::Admit(FormulaPtr& operand, size_t& parts, bool may_lead) {
  if ((operand->parts > 1 && parts + operand->parts > kMostParts) ||
      (operand->leader != nullptr && !may_lead)) {
    const size_t count = operand->count;
    LazyTensor lazy;
    lazy.tensor.type = operand->type;
    lazy.tensor.dims.push_back(static_cast<int64_t>(count));
    lazy.formula = std::move(operand);
    Settle(&lazy);
    operand = Stored(host_, lazy.tensor, count);
  }
  parts += operand->parts;
}

FormulaPtr Composer::Whole(size_t input, size_t count) {
  LazyTensor* const lazy = LazyAt(input);
  if (lazy != nullptr && lazy->formula != nullptr) return std::move(lazy->formula);
  return Stored(host_, call[input], count, lazy != nullptr ? lazy->outside : Place{});
}

FormulaPtr Composer::Repeated(const Tensor& tensor, DType type) {
  return Cast(Stored(host_, tensor, count_, {}, true), type);
}

FormulaPtr Composer::Input(size_t input, DType type) {
  const Tensor& tensor = call[input];
  const size_t count = tensor.count();
  if (count == count_) return Cast(Whole(input, count), type);
  // Its elements are read many times, so they are computed once.
  Settle(LazyAt(input));
  if (count == 1) return Repeated(tensor, type);
  const auto broadcast = [](const Call& /*call*/, const Tensor& from, const Tensor& to, StridedView& view) {
    view.Broadcast(from.dims, to.dims);
  };
  return Cast(View(input, broadcast), type);
}

FormulaPtr Composer::View(size_t input, Restride restride) {
  LazyTensor* const lazy = LazyAt(input);
  const Tensor& tensor = call[input];
  StridedView view;
  if (lazy == nullptr || lazy->formula == nullptr || !lazy->formula->AsView(tensor.dims, view)) {
    if (lazy != nullptr && lazy->formula != nullptr) Settle(lazy);
    view.Set(tensor, lazy != nullptr ? lazy->place() : Place::At(tensor.data()));
  }
  restride(call, tensor, result, view);
  auto formula = std::make_unique<ViewFormula>(host_, tensor.type, result.dims, view);
  if (view.first.ours() || formula->runs() <= tensor.bytes() / kBytesPerHostCopy + 1) return formula;
  Settle(lazy);
  return View(input, restride);
}

FormulaPtr Composer::Map(const Mapping& mapping, FormulaPtr first, FormulaPtr second, FormulaPtr third) {
  std::array operands = {std::move(first), std::move(second), std::move(third)};
  size_t parts = 0;
  bool is_led = false;
  for (FormulaPtr& operand : operands) {
    if (operand == nullptr) break;
    Admit(operand, parts, !is_led);
    is_led = is_led || operand->leader != nullptr;
  }
  return std::make_unique<MapFormula>(mapping, operands);
}

FormulaPtr Composer::Cast(FormulaPtr operand, DType type) {
  if (operand->type == type || SameBits(operand->type, type)) {
    operand->type = type;
    return operand;
  }
  const auto kernel = [](const Tiles& tiles) {
    CastElements(tiles.type, static_cast<DType>(tiles.variant), tiles.in[0].data, tiles.out, tiles.count);
  };
  return Map({kernel, static_cast<uint8_t>(type), type, false}, std::move(operand));
}

FormulaPtr Composer::Join(size_t rows) {
  auto joined = std::make_unique<JoinedFormula>(host_, result, rows);
  for (size_t i = 0, parts = 0; i < call.inputs.size(); ++i) {
    const size_t count = call[i].count();
    if (count == 0) continue;
    FormulaPtr operand = Whole(i, count);
    Admit(operand, parts, false);
    joined->Append(std::move(operand));
  }
  return joined;
}

}  // namespace scanpad
