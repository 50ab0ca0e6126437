// The nodes that take the place of one node, before they have names.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "onnx/encode.h"
#include "rewrite/site/site.h"

namespace scanpad::rewrite {

// An input of a step.
struct Ref {
  enum class Kind : uint8_t { kAbsent, kInput, kConstant, kStep };

  Kind kind = Kind::kAbsent;
  // The position among the replaced node's inputs, the replacement's constants or its steps, as `kind` says.
  uint32_t index = 0;

  static constexpr Ref To(Input input) { return {Kind::kInput, input}; }
};

// One new node.
struct Step {
  const char* op_type;
  std::vector<Ref> inputs;
  std::string attributes;
  // Whether it is the replaced operator itself, which keeps the node's name.
  bool is_original = false;
};

// The last step gives the result. With no steps, the result is the data.
struct Replacement {
  std::vector<Step> steps;
  std::vector<Constant> constants;
  // What was done, in words. Empty if the node stays as it is.
  std::string description;
  // After a failure to build it: whether knowing more of the node's dims or operands might help.
  bool lacks_knowledge = false;

  Ref Add(Step step);
  Ref Add(Constant constant);

  // The result of the latest step, or the data if there is none.
  [[nodiscard]] Ref result() const;
  [[nodiscard]] bool reads(Input input) const;
  [[nodiscard]] bool has(std::string_view op_type) const;
  // "Slice, Gather and Concat".
  [[nodiscard]] std::string ListOperators() const;
};

// The tensor names under which a replacement is written.
struct Naming {
  std::array<std::string, kInputCount> inputs;
  std::vector<std::string> constants;
  std::vector<std::string> results;
};

// The NodeProto of one step, without a node name.
std::string EncodeStep(const Replacement& replacement, size_t index, const Naming& naming);

// "a", "a and b", "a, b and c".
std::string InWords(const std::vector<std::string_view>& items);

}  // namespace scanpad::rewrite
