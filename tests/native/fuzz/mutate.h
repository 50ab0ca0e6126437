// Mutations that keep a protobuf message well formed, so that most inputs get past the decoder.
#pragma once

#include <cstddef>
#include <cstdint>

namespace scanpad::test {

// The messages of onnx.proto that hold others, or that get mutations of their own.
enum class Message : uint8_t {
  kNone,
  kModel,
  kFunction,
  kGraph,
  kNode,
  kAttribute,
  kTensor,
  kSparseTensor,
  kValueInfo,
  kType,
  kTensorType,
  kShape,
  kPlain,
};

// ModelProto.model_version.
inline constexpr uint32_t kChoicesField = 5;

// As LLVMFuzzerCustomMutator, for an input that should be a `message`.
size_t Mutate(Message message, uint8_t* data, size_t size, size_t max_size, unsigned seed);

}  // namespace scanpad::test
