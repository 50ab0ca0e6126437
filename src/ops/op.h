// What an operator declares, and what it is called with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "core/tensor.h"
#include "onnx/proto.h"
#include "stream/host.h"

namespace scanpad {

// Up to the last version.
inline constexpr uint8_t kOnwards = UINT8_MAX;

struct Version {
  uint8_t since;
  // The types that T may take.
  TypeSet types;
};

// The types of an input that takes the operator's T.
inline constexpr TypeSet kT = 0;

struct InputSpec {
  enum Flag : uint8_t {
    kOptional = 1,
    // The last input, which may be repeated.
    kVariadic = 2,
    // It steers the operator, so a constant here is reported as part of the node's config.
    kSetting = 4,
    // Its elements are never read.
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
  // The input that it stands in for.
  uint8_t input = kNoInput;
};

struct Call;
class Composer;
class LazyExpr;

// Every operator here but If has one output.
struct Op {
  enum Flag : uint8_t {
    // It only rearranges the elements of its T inputs, so these may be symbolic dims.
    kMoves = 1,
    // It can write its result over an input of the same size.
    kInPlace = 2,
    // Its attributes are subgraphs, which the graph layer runs.
    kBranches = 4,
  };

  const char* name;
  std::span<const Version> versions;
  std::span<const InputSpec> inputs;
  std::span<const AttributeSpec> attributes;

  // Refuses what is wrong, and sets the result's dims, and its type unless that is T. It is called
  // at load with whatever is known, and again before each run with everything. The inputs' types
  // have been checked.
  Status (*infer)(const Call& call, Tensor& result);
  // Writes a result that is allocated and not empty. It fails only for lack of memory. An operator
  // with no `run`, `stream` or `compose` is a view, whose result shares the elements of its first input.
  Status (*run)(const Call& call, Tensor& result) = nullptr;
  // In place of `run`: reads its first input and writes a result that is not empty, wherever they are.
  void (*stream)(const Call& call, Host& host, ByteRef from, DimsView result_dims,
                 const Destination& to) = nullptr;
  // Whether the result is sure to equal the first input, and the call sure to succeed.
  bool (*does_nothing)(const Call& call, const Tensor& result) = nullptr;

  uint8_t flags = 0;
  // Tells the members of a family apart.
  uint8_t variant = 0;

  // In place of `run`: gives a result that is not empty as an expression of the inputs. An operator that has
  // both is composed only where its result is large and it has at most kMostOperands inputs.
  std::unique_ptr<LazyExpr> (*compose)(Composer& composer) = nullptr;

  [[nodiscard]] bool is(Flag flag) const { return (flags & flag) != 0; }
  [[nodiscard]] bool is_view() const {
    return run == nullptr && stream == nullptr && compose == nullptr && !is(kBranches);
  }
  [[nodiscard]] const InputSpec& input(size_t index) const {
    return inputs[index < inputs.size() ? index : inputs.size() - 1];
  }
  // Whether `infer` may read the elements of this input. It never reads those of the data.
  [[nodiscard]] bool InfersFrom(size_t index, DType type) const;
};

struct Call {
  const Op& op;
  const Version& version;
  // Null where an optional one is absent.
  std::span<const Tensor* const> inputs;
  // In the order of `op.attributes`, and null where absent. Their elements are always known,
  // except those of a tensor attribute.
  std::span<const Tensor* const> attributes;
  const StringPool& strings;
  bool sequential;
  bool loading = false;

  // An input, or the attribute that stands in for it, or null.
  [[nodiscard]] const Tensor* Find(size_t input) const;
  // One that is required.
  const Tensor& operator[](size_t input) const { return *Find(input); }
  // An int attribute.
  [[nodiscard]] int64_t Int(size_t attribute, int64_t fallback) const;
  // An int attribute that must be 0 or 1.
  [[nodiscard]] Status CheckFlag(size_t attribute) const;

  // Whether `infer` should look at each element of an operand. While loading it skips large ones,
  // which many nodes may share.
  [[nodiscard]] bool ChecksElements(const Tensor& operand) const;

  // Checks the inputs' types, infers the result and checks its size.
  Status Infer(Tensor& result) const;
  // Gives an inferred result its elements, allocating them unless it has room already. Of the host
  // it uses only the workspace.
  Status Run(Host& host, Tensor& result) const;
};

}  // namespace scanpad
