#include "ops/composer.h"

#include <utility>

#include "kernels/cast.h"
#include "kernels/convert.h"
#include "lazy/concat_expr.h"
#include "stream/transfer.h"

namespace scanpad {
namespace {

// The host starts a copy in about the time that it takes over this many bytes.
constexpr size_t kBytesPerHostCopy = 1024;

// Elements as they lie, or if it `repeats` the first of them over and over.
class StoredExpr final : public LazyExpr {
 public:
  StoredExpr(Host& host, const Tensor& tensor, size_t count, ByteRef outside, bool repeats)
      : LazyExpr(host, tensor.type, count),
        buffer_(tensor.buffer),
        place_(outside.in_wasm() ? ByteRef::At(tensor.data()) : outside),
        repeats_(repeats) {}

  Elements Read(size_t first, size_t length, uint8_t* room, uint8_t* spare) const override {
    if (repeats_) return Repeating(place_.pointer(), length, room, spare);
    if (place_.in_wasm()) return place_.pointer() + first * size;
    host.Copy(ByteRef::At(room), place_ + first * size, length * size, {});
    return room;
  }

  void Write(size_t first, size_t length, ByteRef to, uint8_t* spare) const override {
    if (repeats_) return LazyExpr::Write(first, length, to, spare);
    Transfer(host, to, place_ + first * size, length * size);
  }

 private:
  Buffer buffer_;
  ByteRef place_;
  bool repeats_;
};

ExprPtr Stored(Host& host, const Tensor& tensor, size_t count, ByteRef outside = {}, bool repeats = false) {
  return std::make_unique<StoredExpr>(host, tensor, count, outside, repeats);
}

}  // namespace

Status Composer::Compose(Host& host, const Call& call, std::span<LazyTensor* const> lazy,
                         const Tensor& result, ExprPtr& expr) {
  Composer composer(host, call, lazy, result);
  expr = call.op.compose(composer);
  return std::move(composer.status_);
}

void Composer::Materialize(LazyTensor* lazy) {
  if (lazy == nullptr) return;
  if (status_.ok()) status_ = lazy->Materialize(host_);
  lazy->expr = nullptr;
  lazy->outside = {};
}

void Composer::Admit(ExprPtr& operand, size_t& parts) {
  if (operand->parts > 1 && parts + operand->parts > kMostParts) {
    const size_t count = operand->count;
    LazyTensor lazy;
    lazy.tensor.type = operand->type;
    lazy.tensor.dims.push_back(static_cast<int64_t>(count));
    lazy.expr = std::move(operand);
    Materialize(&lazy);
    operand = Stored(host_, lazy.tensor, count);
  }
  parts += operand->parts;
}

ExprPtr Composer::Whole(size_t input, size_t count) {
  LazyTensor* const lazy = LazyAt(input);
  if (lazy != nullptr && lazy->expr != nullptr) return std::move(lazy->expr);
  return Stored(host_, call[input], count, lazy != nullptr ? lazy->outside : ByteRef{});
}

ExprPtr Composer::Repeated(const Tensor& tensor, DType type) {
  return Cast(Stored(host_, tensor, count_, {}, true), type);
}

ExprPtr Composer::Input(size_t input, DType type) {
  const Tensor& tensor = call[input];
  const size_t count = tensor.count();
  if (count == count_) return Cast(Whole(input, count), type);
  // Its elements are read many times, so they are computed once.
  Materialize(LazyAt(input));
  if (count == 1) return Repeated(tensor, type);
  const auto broadcast = [](const Call& /*call*/, const Tensor& from, const Tensor& to, StridedView& view) {
    view.Broadcast(from.dims, to.dims);
  };
  return Cast(View(input, broadcast), type);
}

ExprPtr Composer::View(size_t input, Restride restride) {
  LazyTensor* const lazy = LazyAt(input);
  const Tensor& tensor = call[input];
  StridedView view;
  if (lazy == nullptr || lazy->expr == nullptr || !lazy->expr->AsView(tensor.dims, view)) {
    if (lazy != nullptr && lazy->expr != nullptr) Materialize(lazy);
    view.Set(tensor, lazy != nullptr ? lazy->place() : ByteRef::At(tensor.data()));
  }
  restride(call, tensor, result, view);
  auto expr = std::make_unique<ViewExpr>(host_, tensor.type, result.dims, view);
  if (view.first.in_wasm() || expr->runs() <= tensor.bytes() / kBytesPerHostCopy + 1) return expr;
  Materialize(lazy);
  return View(input, restride);
}

ExprPtr Composer::Map(const Mapping& mapping, ExprPtr first, ExprPtr second, ExprPtr third) {
  std::array operands = {std::move(first), std::move(second), std::move(third)};
  size_t parts = 0;
  for (ExprPtr& operand : operands) {
    if (operand == nullptr) break;
    Admit(operand, parts);
  }
  return std::make_unique<MapExpr>(mapping, operands);
}

ExprPtr Composer::Cast(ExprPtr operand, DType type) {
  if (operand->type == type || SameBits(operand->type, type)) {
    operand->type = type;
    return operand;
  }
  const auto kernel = [](const Tiles& tiles) {
    CastElements(tiles.type, static_cast<DType>(tiles.variant), tiles.in[0].data, tiles.out, tiles.count);
  };
  return Map({kernel, static_cast<uint8_t>(type), type, false}, std::move(operand));
}

ExprPtr Composer::Join(size_t rows) {
  auto joined = std::make_unique<ConcatExpr>(host_, result, rows);
  for (size_t i = 0, parts = 0; i < call.inputs.size(); ++i) {
    const size_t count = call[i].count();
    if (count == 0) continue;
    ExprPtr operand = Whole(i, count);
    Admit(operand, parts);
    joined->Append(std::move(operand));
  }
  return joined;
}

}  // namespace scanpad
