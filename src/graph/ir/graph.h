// The graph that the loading phases build and transform, and that a Runner executes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/tensor.h"
#include "onnx/proto.h"
#include "ops/op.h"

namespace scanpad {

// An index into Graph::values.
using ValueId = uint32_t;
inline constexpr ValueId kNoValue = UINT32_MAX;
inline constexpr uint32_t kNoSlot = UINT32_MAX;

// Keyed by a secret, so that a file cannot choose names that all collide.
struct NameHash {
  static inline uint32_t secret = 0x5bd1e995;
  size_t operator()(std::string_view name) const;
};

// The keys point into the file or the options, so these maps last only as long as loading.
using NameMap = std::unordered_map<std::string_view, uint32_t, NameHash>;

struct Value {
  enum class Origin : uint8_t { kUndefined, kInput, kStored, kComputed };

  std::string name;
  Origin origin = Origin::kUndefined;
  // What is known before running: perhaps the type, the dims, or the elements too.
  Tensor tensor;
  // The Block::scope of the block that defines it.
  uint32_t scope = 0;
  // For a computed value: the index of its node in that block.
  uint32_t producer = 0;
  // The index of the Frame that defines its name.
  uint32_t frame = 0;
  // Another frame has a tensor of the same name, so users select this one by its Selector.
  bool ambiguous = false;
  // The earlier value that folding found it equal to, such as the input of an Identity.
  ValueId same_as = kNoValue;
  // How often its elements are read: 0, 1, or 2 for two or more. Add(x, x) counts twice, being a block's
  // result counts once, and Shape(x) does not count.
  uint8_t readers = 0;
  // Its index in Slots. A constant has none.
  uint32_t slot = kNoSlot;
  // `stored` and `declared` point into the decoded file, and are for loading only.
  const TensorProto* stored = nullptr;
  const ValueInfoProto* declared = nullptr;

  [[nodiscard]] bool is_constant() const { return origin != Origin::kInput && tensor.has_elements(); }
};

// A naming scope of the file: the main graph, a subgraph, or one call of a function.
struct Frame {
  uint32_t parent = 0;
  // The node that holds the subgraph or makes the call. Null for frame 0, the main graph.
  const NodeProto* owner = nullptr;
  // For a subgraph: the name of the owner's attribute that holds it, such as "then_branch".
  std::string_view attribute;
  const GraphProto* graph = nullptr;
  // Null unless the frame is a call.
  const FunctionProto* function = nullptr;
  // The imported version of the standard domain, or 0 if there is none.
  int64_t opset = 0;
};

struct Node;

// The main graph or a subgraph, with the nodes of the functions that it calls.
struct Block {
  // The index of its Frame.
  uint32_t scope = 0;
  // The inputs that the file lists. A subgraph leaves out those that only name an initializer.
  std::vector<ValueId> inputs;
  std::vector<Node> nodes;
  std::vector<ValueId> results;
  // Set if loading found that this branch must fail. It then has no nodes or results, and the failure is
  // reported only by a run that takes it.
  Status failure;
};

struct Node {
  static constexpr uint8_t kUndecided = UINT8_MAX;

  std::string name;
  // `proto` and `given`, the node's attributes, point into the decoded file, and are for loading only.
  const NodeProto* proto = nullptr;
  std::vector<GivenAttribute> given;
  uint32_t frame = 0;
  // If this node calls a function: the Frame of the inlined nodes. Those compute the results, so this node
  // has none.
  uint32_t callee = 0;
  // Null for an operator that is not in the registry.
  const Op* op = nullptr;
  const Version* version = nullptr;
  // An omitted input or attribute is kNoValue. `attributes` is in the order of Op::attributes.
  std::vector<ValueId> inputs;
  std::vector<ValueId> attributes;
  std::vector<ValueId> results;
  // The node's subgraphs. For a bound If, these are then_branch and else_branch, in that order.
  std::vector<Block> branches;
  // Set by Analyse for a node of the main graph: the main graph's values that its subgraphs read, before
  // folding.
  std::vector<ValueId> captured;
  // The values that nothing reads after this node.
  std::vector<ValueId> last_reads;
  // For an If with a constant condition: the index into `branches` that it takes.
  uint8_t taken = kUndecided;
  bool unsupported = false;
  // It need not run: its result is constant, equals another value or is never read.
  bool folded = false;
  // Its result is a graph output that nothing else reads, so it runs last and writes directly to the caller's
  // array.
  bool writes_output = false;
};

struct GraphInput {
  ValueId value;
  // Its index among the file's inputs, or among the selected ones.
  uint32_t position;
  // The initializer to use when this input is not fed.
  ValueId fallback = kNoValue;
};

struct GraphOutput {
  std::string name;
  // The inferred type and dims, with gaps filled from the file's declaration. It has no elements.
  Tensor layout;
};

struct Graph {
  std::vector<Value> values;
  Block main;
  // For loading only.
  std::vector<Frame> frames;
  // The inputs that have a default come last.
  std::vector<GraphInput> inputs;
  // One for each of `main.results`.
  std::vector<GraphOutput> outputs;
  StringPool strings = {""};
  // The names of symbolic dims. Symbol 0 is any unknown dim.
  std::vector<std::string> symbols = {"?"};
  uint32_t slot_count = 0;
  bool sequential = false;

  ValueId AddValue(std::string_view name, Value::Origin origin, uint32_t scope);
  // Follows Value::same_as.
  [[nodiscard]] ValueId Resolve(ValueId id) const {
    return id != kNoValue && values[id].same_as != kNoValue ? values[id].same_as : id;
  }
};

// Calls `visit` with each value that a node or its subgraphs read.
template <class Visit>
void ForEachRead(const Node& node, const Visit& visit) {
  for (const ValueId input : node.inputs) {
    if (input != kNoValue) visit(input);
  }
  for (const Block& branch : node.branches) {
    for (const Node& inner : branch.nodes) ForEachRead(inner, visit);
    for (const ValueId result : branch.results) visit(result);
  }
}

// Appends every node of `block` and of its subgraphs to `nodes`, in pre-order.
void ListNodes(Block& block, std::vector<Node*>& nodes);

// "Pad" for the standard domain, and otherwise a name like "com.microsoft.Pad".
std::string FullOpType(const NodeProto& proto);

// The name by which users select an ambiguous tensor: "out@3" for the tensor "out" of frame 3.
std::string Selector(const Value& value);

// The name of `frame.owner`, or the name of its first output if it has none.
std::string_view OwnerName(const Frame& frame);

// For messages: `the "body" of "Loop" node "decode"`.
std::string FrameLabel(const Frame& frame);

// For messages: `Pad node "border"`.
std::string Label(const Graph& graph, const Node& node);

// A symbolic dim as text: "height + 2".
std::string SymbolicName(const Graph& graph, int64_t dim);

// For messages: "float32 [batch, 3]".
std::string LayoutText(const Graph& graph, const Tensor& tensor);

// Whether the type and dims of `tensor` match those of `expected`. An unknown part matches anything.
bool Fits(const Tensor& tensor, const Tensor& expected);

}  // namespace scanpad
