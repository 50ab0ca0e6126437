#include "rewrite/lower/replacement.h"

#include <algorithm>

#include "core/unreachable.h"

namespace scanpad::rewrite {
namespace {

std::string_view NameIn(const Naming& naming, Ref ref) {
  switch (ref.kind) {
    case Ref::Kind::kInput: return naming.inputs[ref.index];
    case Ref::Kind::kConstant: return naming.constants[ref.index];
    case Ref::Kind::kStep: return naming.results[ref.index];
    case Ref::Kind::kAbsent: return {};
  }
  Unreachable();
}

}  // namespace

Ref Replacement::Add(Step step) {
  while (step.inputs.back().kind == Ref::Kind::kAbsent) step.inputs.pop_back();
  steps.push_back(std::move(step));
  return {Ref::Kind::kStep, static_cast<uint32_t>(steps.size() - 1)};
}

Ref Replacement::Add(Constant constant) {
  constants.push_back(std::move(constant));
  return {Ref::Kind::kConstant, static_cast<uint32_t>(constants.size() - 1)};
}

Ref Replacement::result() const {
  return steps.empty() ? Ref::To(kData) : Ref{Ref::Kind::kStep, static_cast<uint32_t>(steps.size() - 1)};
}

bool Replacement::reads(Input input) const {
  for (const Step& step : steps) {
    for (const Ref ref : step.inputs) {
      if (ref.kind == Ref::Kind::kInput && ref.index == input) return true;
    }
  }
  return input == kData;
}

bool Replacement::has(std::string_view op_type) const {
  return std::ranges::any_of(steps, [&](const Step& step) { return op_type == step.op_type; });
}

std::string Replacement::ListOperators() const {
  std::vector<std::string_view> names;
  for (const Step& step : steps) {
    if (std::ranges::find(names, step.op_type) == names.end()) names.emplace_back(step.op_type);
  }
  return InWords(names);
}

std::string EncodeStep(const Replacement& replacement, size_t index, const Naming& naming) {
  const Step& step = replacement.steps[index];
  std::string node;
  for (const Ref input : step.inputs) node += BytesField(field::kNodeInput, NameIn(naming, input));
  return node + BytesField(field::kNodeOutput, naming.results[index]) +
         BytesField(field::kNodeOpType, step.op_type) + step.attributes;
}

std::string InWords(const std::vector<std::string_view>& items) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i)
    Append(text, "{}{}", i == 0 ? "" : i + 1 < items.size() ? ", " : " and ", items[i]);
  return text;
}

}  // namespace scanpad::rewrite
