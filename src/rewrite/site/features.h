// The things that a back end may lack. bindings/write_abi.cc prints the names for TypeScript.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace scanpad::rewrite {

enum class Feature : uint8_t {
  // What a caller can name in `without`.
  kReflect,
  kEdge,
  kWrap,
  kCrop,
  kAxesInput,
  kExclusive,
  kReverse,
  kPad,
  kCumSum,
  kCumProd,
  // Narrower forms of Pad and scan, which only targets and kOptimiserHazards name. Site::Has defines each.
  kStoredCrop,
  kCroppedReflect,
  kNonImageBorder,
  kReflectBeyondLastTwoAxes,
  kReflectOfOpenDims,
  kPadAttributes,
  kImplicitValue,
  kIntegerValue,
  kUint8Pad,
  kSharedOperand,
  kPadBeforePool,
  kAxesBesideTranspose,
  kNegativeAxes,
  kNegativeAxisOfVector,
  // Operands that are not constants. The only remedy is folding: working out the operand, and storing it.
  kComputedOperand,
  kComputedAxis,
  kUnknownOperand,
  // Only reported, since no replacement removes it.
  kNonFloatPad,
  // Forms of the nodes that a replacement is made of.
  kBackwardSlice,
  kSliceOfOpenDims,
  kSliceAttributes,
  kExpand,
  kShape,
  kConcatOfOne,
  kGatherAlongRow,
  kConstantOnFirstAxis,
};

inline constexpr Feature kLastNameableFeature = Feature::kCumProd;

// What onnxruntime's optimiser may get wrong, depending on the nodes around it. Any change to a model may
// expose these, so a model that changes does without them.
inline constexpr std::array kOptimiserHazards = {Feature::kPadBeforePool, Feature::kAxesBesideTranspose};

// The name that `without` takes, or else a phrase for messages.
constexpr const char* NameOf(Feature feature) {
  constexpr std::array kNames = {
      "reflect",
      "edge",
      "wrap",
      "crop",
      "axes",
      "exclusive",
      "reverse",
      "Pad",
      "CumSum",
      "CumProd",
      "negative constant pads",
      "reflect with negative pads",
      "reflect or edge beyond the height and width of an image",
      "reflect beyond the last two axes or their lengths",
      "reflect on a tensor with open dims",
      "pads as an attribute",
      "an omitted constant_value",
      "an integer constant_value",
      "a Pad of uint8",
      "an operand that another operator also reads",
      "a zero Pad that is fused into a pool",
      "axes in a model with a Transpose",
      "negative axes",
      "a negative axis on a vector",
      "an operand that is not a stored constant",
      "an axis that is not a stored constant",
      "an operand that is computed at run time",
      "a Pad of another type than float32 or float16",
      "a backward Slice",
      "a Slice of a tensor with open dims",
      "a Slice of an opset before 10",
      "Expand",
      "Shape of a tensor with open dims",
      "a Concat of one input",
      "a Gather along a matrix of one row",
      "a Concat of a constant on the first axis",
  };
  static_assert(kNames.size() == static_cast<size_t>(Feature::kConstantOnFirstAxis) + 1);
  return kNames[static_cast<size_t>(feature)];
}

class FeatureSet {
 public:
  constexpr void Add(Feature feature) { bits_ |= uint64_t{1} << static_cast<int>(feature); }
  [[nodiscard]] constexpr bool has(Feature feature) const {
    return (bits_ >> static_cast<int>(feature) & 1) != 0;
  }

 private:
  uint64_t bits_ = 0;
};

}  // namespace scanpad::rewrite
