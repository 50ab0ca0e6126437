// What an operator declares, and what it is called with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "core/tensor.h"
#include "host/host.h"
#include "onnx/proto.h"

namespace scanpad {

// A version later than any real one. As an `until`, it means that the attribute is still in the newest
// version. As a `since`, it means that no version has the input, as for Constant.
inline constexpr uint8_t kOnwards = UINT8_MAX;

// One version of an operator, which applies from opset `since` until the next version.
struct Version {
  uint8_t since;
  // The types allowed for T, ONNX's name for the type of the operator's data.
  TypeSet types;
};

// As InputSpec::types: the input has the type T, like every other input so marked.
inline constexpr TypeSet kT = 0;

struct InputSpec {
  enum Flag : uint8_t {
    kOptional = 1,
    // The last input, which may be repeated.
    kVariadic = 2,
    // It is a parameter, such as `axis` or `pads`. Op::infer reads its elements, and a constant here is
    // reported in the node's config.
    kSetting = 4,
    // Only its type and dims (its layout) are read, as by Shape.
    kLayoutOnly = 8,
    // `infer` looks for zeros in it, if it holds integers.
    kDivisor = 16,
  };

  const char* name;
  TypeSet types = kT;
  uint8_t flags = 0;
  uint8_t since = 1;

  [[nodiscard]] constexpr bool is(Flag flag) const { return (flags & flag) != 0; }
};

struct AttributeSpec {
  static constexpr uint8_t kNoInput = UINT8_MAX;

  const char* name;
  AttributeType type;
  bool required = false;
  uint8_t since = 1;
  uint8_t until = kOnwards;
  // The index of the input that this attribute supplies in old versions, as `pads` does in Pad-2.
  uint8_t input = kNoInput;
};

struct Call;
class ExprBuilder;
class LazyExpr;

// An operator, which has one output unless it is If. It computes its result by `run`, `stream` or
// `build_expr`. One with none of them is a view, like Reshape, whose result shares the elements of its first
// input.
struct Op {
  enum Flag : uint8_t {
    // It only rearranges the elements of its T inputs, so folding can run it on symbolic dims.
    kMovesElements = 1,
    // It can write its result over an input of the same size.
    kInPlace = 2,
    // Its attributes are subgraphs, which the graph layer runs.
    kBranches = 4,
  };

  const char* name;
  std::span<const Version> versions;
  std::span<const InputSpec> inputs;
  std::span<const AttributeSpec> attributes;

  // Validates the call, and sets the result's dims. The result's type is T unless this changes it. It is
  // called at load time with whatever is known, and again before each run with everything. The inputs' types
  // have already been checked.
  Status (*infer)(const Call& call, Tensor& result);
  // Computes a result that is allocated and not empty, from inputs in wasm memory. It fails only if memory
  // runs out.
  Status (*run)(const Call& call, Tensor& result) = nullptr;
  // For scans and pads: reads the first input at `from` and writes a non-empty result to `to`, tile by tile.
  // Either may be a host array.
  void (*stream)(const Call& call, Host& host, ByteRef from, DimsView result_dims,
                 const Destination& to) = nullptr;
  // Whether the result is sure to equal the first input, and the call sure to succeed.
  bool (*does_nothing)(const Call& call, const Tensor& result) = nullptr;

  uint8_t flags = 0;
  // For operators that share their functions: which one this is, such as Arithmetic::kAdd.
  uint8_t variant = 0;

  // Returns a non-empty result as a lazy expression of the inputs, so that it can be fused. Concat also has a
  // `run`, which is used for a small result or more than kMaxConcatOperands inputs.
  std::unique_ptr<LazyExpr> (*build_expr)(ExprBuilder& builder) = nullptr;

  [[nodiscard]] bool is(Flag flag) const { return (flags & flag) != 0; }
  [[nodiscard]] bool is_view() const {
    return run == nullptr && stream == nullptr && build_expr == nullptr && !is(kBranches);
  }
  [[nodiscard]] const InputSpec& input(size_t index) const {
    return inputs[index < inputs.size() ? index : inputs.size() - 1];
  }
  // Whether `infer` may read the elements of input `index`, which is of `type`. That holds for settings,
  // indices and integer divisors, and never for the data.
  [[nodiscard]] bool InfersFrom(size_t index, DType type) const;
};

// An operator with the operands of one node.
struct Call {
  const Op& op;
  const Version& version;
  // Null for an optional input that is omitted.
  std::span<const Tensor* const> inputs;
  // In the order of `op.attributes`, and null where absent. Their elements are always known,
  // except those of a tensor attribute.
  std::span<const Tensor* const> attributes;
  const StringPool& strings;
  bool sequential;
  bool loading = false;

  // Input number `input`, or the attribute that supplies it in this version, or null.
  [[nodiscard]] const Tensor* Find(size_t input) const;
  // Find for a required input.
  const Tensor& operator[](size_t input) const { return *Find(input); }
  // The int attribute at that index of `op.attributes`, or `fallback` if it is absent.
  [[nodiscard]] int64_t Int(size_t attribute, int64_t fallback) const;
  // Refuses an int attribute that is neither 0 nor 1.
  [[nodiscard]] Status CheckFlag(size_t attribute) const;

  // Whether `infer` should check each element of `operand`. At load time large operands are skipped, since
  // many nodes may share one.
  [[nodiscard]] bool ChecksElements(const Tensor& operand) const;

  // Checks the inputs' types, infers the result and checks its size.
  Status Infer(Tensor& result) const;
  // Computes an inferred `result`, and allocates its buffer unless it has one. `host` only supplies the
  // workspace.
  Status Run(Host& host, Tensor& result) const;
};

}  // namespace scanpad
