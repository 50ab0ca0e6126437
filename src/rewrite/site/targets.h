// The back ends that a model can be rewritten for, as a table of facts. To add one, list what it lacks
// and add a row to kTargets. bindings/write_abi.cc prints the names for TypeScript.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "rewrite/site/features.h"

namespace scanpad::rewrite {

// What a back end does with a node that has a feature which it lacks. kMayReject and kMayMiscompute are for
// a feature that it gets right in some models. A rewrite removes those too.
enum class Effect : uint8_t { kRejects, kMayReject, kMiscomputes, kMayMiscompute, kLeavesToCpu };

struct Fact {
  Feature lacks;
  Effect effect;
  // The file, in the target's `version`, that shows it, and the error text if there is one.
  const char* source;
};

struct Target {
  const char* name;
  // The product and version that the facts describe.
  const char* version;
  std::span<const Fact> facts;
  // A sentence for the notes of every rewrite for this target, or null.
  const char* note = nullptr;

  [[nodiscard]] constexpr bool lacks(Feature feature) const {
    return std::ranges::find(facts, feature, &Fact::lacks) != facts.end();
  }
};

namespace facts {

using enum Feature;
using enum Effect;

// The provider in onnxruntime-web's default and ort.all builds. The .ts files are in
// lib/wasm/jsep/webgpu/ops. tests/models/back-ends.test.mjs runs it.
inline constexpr auto kWebGpu = std::to_array<Fact>({
    {kWrap, kMiscomputes, "pad.ts: the shader for wrap does not compile"},
    {kNegativeAxes, kMiscomputes, "pad.ts: they are not counted from the end"},
    {kCroppedReflect, kMiscomputes, "pad.ts: the mirror image includes what was cropped"},
    {kReverse, kMiscomputes, "cumsum.ts: the shader for reverse does not compile"},
    {kPadBeforePool, kMayMiscompute, "pad_fusion.cc: the pool ignores the zeros"},
    {kBackwardSlice, kMiscomputes, "slice.ts: the end is clamped to 0, and the start is misplaced"},
});

// The files are in modules/dnn/src. tests/models/back-ends.test.mjs runs it.
inline constexpr auto kOpenCv = std::to_array<Fact>({
    {kWrap, kRejects, R"(padding_layer.cpp: "Unknown padding type: wrap")"},
    {kCrop, kRejects, R"(padding_layer.cpp: "paddings[i].first >= 0")"},
    {kAxesInput, kRejects, R"text(padding_layer.cpp: "params.has("paddings")")text"},
    {kNonImageBorder, kRejects,
     R"(padding_layer.cpp: "inputs[0].dims == 4", "Only spatial reflection padding is supported")"},
    {kIntegerValue, kMayMiscompute, "onnx_importer.cpp: parsePad reads the value's bytes as a float"},
    {kSharedOperand, kMayReject,
     R"(padding_layer.cpp: "inputs.size() == 1", if that operator makes it a layer)"},
    {kComputedOperand, kMayReject,
     R"(onnx_importer.cpp folds only some; "not found in const blobs", or "s >= 0" at a Reshape)"},
    {kNegativeAxisOfVector, kMayMiscompute, "cumsum_layer.cpp: a vector is held as a column"},
    {kCumProd, kRejects, R"(net_impl.hpp: "Can't create layer")"},
    {kBackwardSlice, kMayReject, R"(net_impl.cpp: "total(os[i]) > 0")"},
    {kShape, kRejects, R"(onnx_importer.cpp: "!isDynamicShape")"},
    {kGatherAlongRow, kRejects, R"(gather_layer.cpp: "out.total() == outer_dims * ...", in a reused buffer)"},
    {kConstantOnFirstAxis, kMiscomputes, "concat_layer.cpp: wrong values, or an error for a vector"},
});

// From the source of onnx/onnx-tensorrt at 96e7811, and its changelog for later versions. It has not been
// run.
inline constexpr auto kTensorRt = std::to_array<Fact>({
    {kStoredCrop, kRejects, R"(onnxOpImporters.cpp: "Failed to convert padding!")"},
    {kUint8Pad, kRejects, "onnxOpImporters.cpp: UINT8 is an invalid type for Pad"},
    {kComputedAxis, kMayReject,
     R"(onnxOpImporters.cpp: "Axis input for CumSum must be an initializer!" before 10.8, "TensorRT does not support dynamic axes for pad!" before 10.4)"},
    {kCumProd, kRejects, "onnxOpImporters.cpp has no importer for it"},
});

// The files are in onnxruntime/core/providers/coreml/builders. The facts are from their source, and the
// texts from the macOS library of onnxruntime-node 1.31.1. It has not been run.
inline constexpr auto kCoreMl = std::to_array<Fact>({
    {kEdge, kLeavesToCpu, R"(pad_op_builder.cc: "only `constant` and `reflect` modes are supported")"},
    {kWrap, kLeavesToCpu, R"(pad_op_builder.cc: "only `constant` and `reflect` modes are supported")"},
    {kReflectBeyondLastTwoAxes, kLeavesToCpu,
     R"(pad_op_builder.cc: "Only padding on the last two dimensions is supported", "Reflect pad amount must be less than dimension size")"},
    {kReflectOfOpenDims, kLeavesToCpu,
     R"(pad_op_builder.cc: "Reflect pad amount must be less than dimension size", where an open dim is -1)"},
    {kCrop, kLeavesToCpu, R"(pad_op_builder.cc: "Negative pad value is not supported")"},
    {kImplicitValue, kLeavesToCpu,
     R"(pad_op_builder.cc: "`constant_value` input is required", in 1.31.1 only for NeuralNetwork)"},
    {kPadAttributes, kLeavesToCpu, "pad_op_builder.cc: the first opset is 11"},
    {kUnknownOperand, kLeavesToCpu, R"(pad_op_builder.cc: "pads must be a constant initializer")"},
    {kNonFloatPad, kLeavesToCpu, R"(pad_op_builder.cc: "Input type:" ... "is not supported")"},
    {kPadBeforePool, kMayMiscompute, "pad_fusion.cc: the pool ignores the zeros"},
    {kCumSum, kLeavesToCpu, "there is no builder for it"},
    {kCumProd, kLeavesToCpu, "there is no builder for it"},
    {kExpand, kLeavesToCpu, "there is no builder for it"},
    {kSliceOfOpenDims, kLeavesToCpu, "slice_op_builder.cc needs a static shape"},
    {kSliceAttributes, kLeavesToCpu, "slice_op_builder.cc: the first opset is 10"},
    {kConcatOfOne, kLeavesToCpu, R"(concat_op_builder.cc: "Concat only support 2+ inputs")"},
});

}  // namespace facts

inline constexpr auto kTargets = std::to_array<Target>({
    {"webgpu", "the WebGPU provider of onnxruntime-web 1.31.1", facts::kWebGpu},
    {"opencv", "OpenCV 4.13", facts::kOpenCv},
    {"tensorrt", "TensorRT 10.1", facts::kTensorRt},
    {"coreml", "the CoreML provider of onnxruntime 1.31.1", facts::kCoreMl,
     "Give the CoreML provider the option ModelFormat=MLProgram. Its default format takes Concat only at "
     "rank 4 on axis 1, and no reflect."},
});

// What a rewritten model must do without: the caller's own names, and what the target lacks.
struct Restrictions {
  FeatureSet without;
  const Target* target = nullptr;

  [[nodiscard]] bool forbids(Feature feature) const {
    return without.has(feature) || (target != nullptr && target->lacks(feature));
  }
};

}  // namespace scanpad::rewrite
