// A question about a node that scanpad does not run: what are the layouts of its outputs?
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "core/tensor.h"
#include "onnx/proto.h"

namespace scanpad {

// Arithmetic on dims. Each gives an unknown dim where no length follows.
int64_t Plus(int64_t dim, int64_t amount);
int64_t Times(int64_t dim, int64_t factor);
// Rounds down.
int64_t Over(int64_t dim, int64_t divisor);

// Counts a negative axis from the end. False if there is no such axis.
bool FindAxis(int64_t axis, size_t rank, size_t& found);

// Nothing here fails or reads out of bounds, whatever the node is. An operand that makes no sense
// voids the query, whose outputs then have only their types. So a rule need not check a node.
class Query {
 public:
  // An input is null where it is absent.
  Query(std::span<const Tensor* const> inputs, std::span<const GivenAttribute> attributes,
        size_t output_count, int64_t opset);

  [[nodiscard]] int64_t opset() const { return opset_; }
  [[nodiscard]] std::span<const Tensor* const> inputs() const { return inputs_; }
  [[nodiscard]] size_t output_count() const { return output_count_; }

  [[nodiscard]] bool Has(size_t input) const { return input < inputs_.size() && inputs_[input] != nullptr; }
  // Nothing is known of one that is absent.
  [[nodiscard]] const Tensor& In(size_t input) const { return Has(input) ? *inputs_[input] : absent_; }
  // A negative axis counts from the end.
  [[nodiscard]] int64_t Dim(size_t input, int64_t axis) const;
  // The dims of an input. It voids the query unless there are at least `fewest`.
  Dims DimsOf(size_t input, size_t fewest = 0);

  // The elements of an input as integers, some of which may be symbolic, or else those of an attribute.
  // It voids the query if their number is unknown.
  Dims List(size_t input, std::string_view attribute = {});
  // The one element of an input as an integer, or an unknown dim.
  [[nodiscard]] int64_t Scalar(size_t input) const;

  // An attribute's elements. Nothing is known of one that is absent or not of `type`.
  Tensor Attribute(std::string_view name, DType type);
  // These are within 32 bits, so that rules can add and multiply two without overflow.
  Dims Ints(std::string_view name);
  int64_t Int(std::string_view name, int64_t fallback);
  [[nodiscard]] std::string_view Text(std::string_view name) const;

  // The dim of `dims` at an axis that may count from the end.
  int64_t& At(Dims& dims, int64_t axis);

  void Void() { void_ = true; }

  // Any of the first four may be set, whether the node has it or not.
  Tensor& Out(size_t output) { return outputs_[output]; }
  // Sets the dims of the first output.
  void Give(DimsView dims) { outputs_[0].SetDims(dims); }
  void Give(std::initializer_list<int64_t> dims) { Give(DimsView(dims.begin(), dims.size())); }
  // Gives another output the dims of the first.
  void Echo(size_t output, DType type);

  Tensor TakeOutput(size_t output);

 private:
  [[nodiscard]] const AttributeProto* Find(std::string_view name) const;

  std::span<const Tensor* const> inputs_;
  std::span<const GivenAttribute> attributes_;
  size_t output_count_;
  int64_t opset_;
  std::vector<Tensor> outputs_;
  Tensor absent_;
  // Stands for the dim at an axis that does not exist.
  int64_t spare_ = kUnknownDim;
  bool void_ = false;
};

}  // namespace scanpad
