#include "ops/op.h"

#include "ops/expr_builder.h"

namespace scanpad {
namespace {

// Checks each input of known type. `common` receives T, if any input has it.
Status CheckTypes(const Call& call, DType& common) {
  const char* common_name = nullptr;
  for (size_t i = 0; i < call.inputs.size(); ++i) {
    if (call.inputs[i] == nullptr || call.inputs[i]->type == DType::kUnknown) continue;
    const DType type = call.inputs[i]->type;
    const InputSpec& spec = call.op.input(i);
    const TypeSet allowed = spec.types == kT ? call.version.types : spec.types;
    if (spec.types == kT && common_name != nullptr && type != common) {
      return InvalidArgument("{} is {} but {} is {}; they must be of one type", spec.name, type, common_name,
                             common);
    }
    if (!Has(allowed, type)) {
      return InvalidArgument("{} is {}, but {}-{} takes {}", spec.name, type, call.op.name,
                             call.version.since, NamesOf(allowed));
    }
    if (spec.types == kT && common_name == nullptr) {
      common = type;
      common_name = spec.name;
    }
  }
  return {};
}

}  // namespace

bool Op::InfersFrom(size_t index, DType type) const {
  const InputSpec& spec = input(index);
  if (spec.is(InputSpec::kLayoutOnly)) return false;
  if (spec.is(InputSpec::kSetting) || (spec.is(InputSpec::kDivisor) && Has(types::kInts, type))) return true;
  return spec.types != kT && build_expr == nullptr;
}

const Tensor* Call::Find(size_t input) const {
  if (input < inputs.size() && inputs[input] != nullptr) return inputs[input];
  for (size_t i = 0; i < attributes.size(); ++i) {
    if (attributes[i] != nullptr && op.attributes[i].input == input) return attributes[i];
  }
  return nullptr;
}

int64_t Call::Int(size_t attribute, int64_t fallback) const {
  return attributes[attribute] != nullptr ? attributes[attribute]->IndexAt(0) : fallback;
}

Status Call::CheckFlag(size_t attribute) const {
  const int64_t flag = Int(attribute, 0);
  if (flag == 0 || flag == 1) return {};
  return InvalidArgument("{} is {}, and must be 0 or 1", op.attributes[attribute].name, flag);
}

bool Call::ChecksElements(const Tensor& operand) const {
  constexpr size_t kMaxElementsAtLoad = 1024;
  return operand.has_elements() && (!loading || operand.count() <= kMaxElementsAtLoad);
}

Status Call::Infer(Tensor& result) const {
  // Reuse the capacity that `dims` has from an earlier run.
  Dims dims = std::move(result.dims);
  dims.clear();
  result = {.dims = std::move(dims), .buffer = {}};
  SCANPAD_TRY(CheckTypes(*this, result.type));
  SCANPAD_TRY(op.infer(*this, result));
  return CheckSize(result.type, result.dims);
}

Status Call::Run(Host& host, Tensor& result) const {
  if (op.is_view()) {
    result.buffer = (*this)[0].buffer;
    return {};
  }
  if (result.data() == nullptr) SCANPAD_TRY(result.Allocate());
  if (result.count() == 0) return {};
  if (op.run != nullptr) return op.run(*this, result);
  if (op.build_expr != nullptr) {
    ExprPtr expr;
    SCANPAD_TRY(ExprBuilder::Build(host, *this, {}, result, expr));
    expr->WriteAll(ByteRef::At(result.data()));
    return {};
  }
  op.stream(*this, host, ByteRef::At((*this)[0].data()), result.dims, {ByteRef::At(result.data())});
  return {};
}

}  // namespace scanpad
