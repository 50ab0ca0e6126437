// The inputs, attributes and outputs of a node that scanpad does not run, as a shape rule sees them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "core/tensor.h"
#include "onnx/proto.h"

namespace scanpad {

// Arithmetic on dims. Each gives an unknown dim if its result cannot be known or is not a valid length.
int64_t Plus(int64_t dim, int64_t amount);
int64_t Times(int64_t dim, int64_t factor);
// Divides, rounding down.
int64_t Over(int64_t dim, int64_t divisor);

// Counts a negative axis from the end. False if there is no such axis.
bool FindAxis(int64_t axis, size_t rank, size_t& found);

// No method fails or reads out of bounds, whatever the node is, so a rule need not validate it. On an
// operand that is unknown or makes no sense, a method calls GiveUp and returns a harmless value.
class Query {
 public:
  // An input is null where it is absent.
  Query(std::span<const Tensor* const> inputs, std::span<const GivenAttribute> attributes,
        size_t output_count, int64_t opset);

  [[nodiscard]] int64_t opset() const { return opset_; }
  [[nodiscard]] std::span<const Tensor* const> inputs() const { return inputs_; }
  [[nodiscard]] size_t output_count() const { return output_count_; }

  [[nodiscard]] bool Has(size_t input) const { return input < inputs_.size() && inputs_[input] != nullptr; }
  // An absent input is a tensor of which nothing is known.
  [[nodiscard]] const Tensor& In(size_t input) const { return Has(input) ? *inputs_[input] : absent_; }
  // A negative axis counts from the end.
  [[nodiscard]] int64_t Dim(size_t input, int64_t axis) const;
  // The dims of an input. It gives up if the rank is unknown or below `min_rank`.
  Dims DimsOf(size_t input, size_t min_rank = 0);

  // The elements of an input as integers, some of which may be symbolic, or else those of an attribute.
  // It gives up if their number is unknown.
  Dims List(size_t input, std::string_view attribute = {});
  // The one element of an input as an integer, or an unknown dim.
  [[nodiscard]] int64_t Scalar(size_t input) const;

  // An attribute's elements. Nothing is known of one that is absent or not of `type`.
  Tensor Attribute(std::string_view name, DType type);
  // Ints and Int read an integer attribute. Its values are kept within 32 bits, so that rules can add and
  // multiply two without overflow.
  Dims Ints(std::string_view name);
  int64_t Int(std::string_view name, int64_t fallback);
  [[nodiscard]] std::string_view Text(std::string_view name) const;

  // The dim of `dims` at an axis that may count from the end.
  int64_t& At(Dims& dims, int64_t axis);

  // After this the outputs have only their types.
  void GiveUp() { gave_up_ = true; }
  // Gives up because the inputs' dims break the operator's rules, so that no runtime could run the node. The
  // mismatch is recorded only if the query has not given up before, since from then on the rule works on
  // placeholder dims.
  void ReportMismatch() {
    has_mismatch_ = has_mismatch_ || !gave_up_;
    GiveUp();
  }
  // Reports a mismatch if both dims are known, and differ.
  void RequireEqual(int64_t dim, int64_t other) {
    if (IsKnown(dim) && IsKnown(other) && dim != other) ReportMismatch();
  }
  void RequireRank(size_t input, size_t rank) {
    if (In(input).ranked && In(input).rank() != rank) ReportMismatch();
  }
  [[nodiscard]] bool has_mismatch() const { return has_mismatch_; }

  // A rule may set any of the first four outputs, whether the node has them or not.
  Tensor& Out(size_t output) { return outputs_[output]; }
  // Sets the dims of the first output.
  void SetResultDims(DimsView dims) { outputs_[0].SetDims(dims); }
  void SetResultDims(std::initializer_list<int64_t> dims) {
    SetResultDims(DimsView(dims.begin(), dims.size()));
  }
  // Gives another output the dims of the first.
  void CopyResultDims(size_t output, DType type);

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
  bool gave_up_ = false;
  bool has_mismatch_ = false;
};

}  // namespace scanpad
