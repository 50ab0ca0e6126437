#include "ops/expr_builder.h"

#include <utility>

#include "kernels/convert.h"
#include "ops/kernels/cast.h"
#include "ops/lazy/concat_expr.h"
#include "ops/lazy/stored_expr.h"

namespace scanpad {
namespace {

// Starting a copy from a host array costs as much as copying this many bytes. So a view with many short runs
// first copies the whole array into wasm memory.
constexpr size_t kBytesPerHostCopy = 1024;

ExprPtr Stored(Host& host, const Tensor& tensor, size_t count, ByteRef host_array = {},
               bool is_splat = false) {
  return std::make_unique<StoredExpr>(host, tensor, count, host_array, is_splat);
}

}  // namespace

Status ExprBuilder::Build(Host& host, const Call& call, std::span<LazyTensor* const> lazy,
                          const Tensor& result, ExprPtr& expr) {
  ExprBuilder builder(host, call, lazy, result);
  expr = call.op.build_expr(builder);
  return std::move(builder.status_);
}

void ExprBuilder::Materialize(LazyTensor* lazy) {
  if (lazy == nullptr) return;
  if (status_.ok()) status_ = lazy->Materialize(host_);
  lazy->expr = nullptr;
  lazy->host_array = {};
}

void ExprBuilder::LimitSize(ExprPtr& operand, size_t& node_count) {
  if (operand->node_count > 1 && node_count + operand->node_count > kMaxExprNodes) {
    const size_t count = operand->count;
    LazyTensor lazy;
    lazy.tensor.type = operand->type;
    lazy.tensor.dims.push_back(static_cast<int64_t>(count));
    lazy.expr = std::move(operand);
    Materialize(&lazy);
    operand = Stored(host_, lazy.tensor, count);
  }
  node_count += operand->node_count;
}

ExprPtr ExprBuilder::Unbroadcast(size_t input, size_t count) {
  LazyTensor* const lazy = LazyAt(input);
  if (lazy != nullptr && lazy->expr != nullptr) return std::move(lazy->expr);
  return Stored(host_, call[input], count, lazy != nullptr ? lazy->host_array : ByteRef{});
}

ExprPtr ExprBuilder::Splat(const Tensor& tensor, DType type) {
  return Cast(Stored(host_, tensor, count_, {}, true), type);
}

ExprPtr ExprBuilder::Input(size_t input, DType type) {
  const Tensor& tensor = call[input];
  const size_t count = tensor.count();
  if (count == count_) return Cast(Unbroadcast(input, count), type);
  // Broadcasting reads each element many times, so they are computed once first.
  Materialize(LazyAt(input));
  if (count == 1) return Splat(tensor, type);
  const auto broadcast = [](const Call& /*call*/, const Tensor& from, const Tensor& to, StridedView& view) {
    view.Broadcast(from.dims, to.dims);
  };
  return Cast(View(input, broadcast), type);
}

ExprPtr ExprBuilder::View(size_t input, Restride restride) {
  LazyTensor* const lazy = LazyAt(input);
  const Tensor& tensor = call[input];
  StridedView view;
  if (lazy == nullptr || lazy->expr == nullptr || !lazy->expr->AsView(tensor.dims, view)) {
    if (lazy != nullptr && lazy->expr != nullptr) Materialize(lazy);
    view.Set(tensor, lazy != nullptr ? lazy->location() : ByteRef::At(tensor.data()));
  }
  restride(call, tensor, result, view);
  auto expr = std::make_unique<ViewExpr>(host_, tensor.type, result.dims, view);
  if (view.first.in_wasm() || expr->runs() <= tensor.bytes() / kBytesPerHostCopy + 1) return expr;
  Materialize(lazy);
  return View(input, restride);
}

ExprPtr ExprBuilder::Map(const MapKernel& kernel, ExprPtr first, ExprPtr second, ExprPtr third) {
  std::array operands = {std::move(first), std::move(second), std::move(third)};
  size_t node_count = 0;
  for (ExprPtr& operand : operands) {
    if (operand == nullptr) break;
    LimitSize(operand, node_count);
  }
  return std::make_unique<MapExpr>(kernel, operands);
}

ExprPtr ExprBuilder::Cast(ExprPtr operand, DType type) {
  if (operand->type == type || SameBits(operand->type, type)) {
    operand->type = type;
    return operand;
  }
  const auto cast = [](const KernelArgs& args) {
    CastElements(args.type, static_cast<DType>(args.variant), args.in[0].data, args.out, args.count);
  };
  return Map({cast, static_cast<uint8_t>(type), type, false}, std::move(operand));
}

ExprPtr ExprBuilder::Concat(size_t rows) {
  auto joined = std::make_unique<ConcatExpr>(host_, result, rows);
  for (size_t i = 0, node_count = 0; i < call.inputs.size(); ++i) {
    const size_t count = call[i].count();
    if (count == 0) continue;
    ExprPtr operand = Unbroadcast(i, count);
    LimitSize(operand, node_count);
    joined->Append(std::move(operand));
  }
  return joined;
}

}  // namespace scanpad
