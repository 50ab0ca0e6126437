// A model as the loading phases hand it to each other, and as it runs.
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
  // What is known of it before running.
  Tensor tensor;
  // The block that defines it, and for a computed value the node's index there.
  uint32_t scope = 0;
  uint32_t producer = 0;
  // The frame that names it, and whether another frame has a tensor of that name.
  uint32_t frame = 0;
  bool ambiguous = false;
  // Set where folding finds that it equals an earlier value.
  ValueId same_as = kNoValue;
  // Where a run keeps it. A constant has none.
  uint32_t slot = kNoSlot;
  // These two point into the decoded file, and are for loading only.
  const TensorProto* stored = nullptr;
  const ValueInfoProto* declared = nullptr;

  [[nodiscard]] bool is_constant() const { return origin != Origin::kInput && tensor.has_elements(); }
};

// A list of nodes as the file has it: the main graph, a subgraph, or a function in one of its calls.
struct Frame {
  uint32_t parent = 0;
  // The node that holds the subgraph or makes the call. Null for frame 0, the main graph.
  const NodeProto* owner = nullptr;
  // The attribute that is the subgraph.
  std::string_view attribute;
  const GraphProto* graph = nullptr;
  // Only for a call.
  const FunctionProto* function = nullptr;
  // Of the standard domain, or 0.
  int64_t opset = 0;
};

struct Node;

// The main graph or a subgraph, with the nodes of the functions that it calls.
struct Block {
  // Its frame.
  uint32_t scope = 0;
  // Those that the file lists. In a subgraph, less those that are only initializers.
  std::vector<ValueId> inputs;
  std::vector<Node> nodes;
  std::vector<ValueId> results;
  // A branch that cannot succeed is an error only if it is taken. It has no nodes or results.
  Status failure;
};

struct Node {
  static constexpr uint8_t kUndecided = UINT8_MAX;

  std::string name;
  // These two are for loading only.
  const NodeProto* proto = nullptr;
  std::vector<GivenAttribute> given;
  uint32_t frame = 0;
  // For the call of a function, the frame of its nodes. They make the results, and the call has none.
  uint32_t callee = 0;
  // Null for an operator that is not in the registry.
  const Op* op = nullptr;
  const Version* version = nullptr;
  // kNoValue where absent. `attributes` is in the order of the operator's.
  std::vector<ValueId> inputs;
  std::vector<ValueId> attributes;
  std::vector<ValueId> results;
  // For If: then, else.
  std::vector<Block> branches;
  // In an analysed main graph: what its subgraphs read of that graph, before folding.
  std::vector<ValueId> captured;
  // The values that nothing reads after this node.
  std::vector<ValueId> last_reads;
  // The branch of an If whose condition is constant.
  uint8_t taken = kUndecided;
  bool unsupported = false;
  // It need not run: its result is constant, equals another value or is never read.
  bool folded = false;
  // Its result is an output and nothing else, so it runs last, straight into the caller's array.
  bool writes_output = false;
};

struct GraphInput {
  ValueId value;
  // Its place among the file's inputs or those selected.
  uint32_t position;
  // The value that holds its default.
  ValueId fallback = kNoValue;
};

struct GraphOutput {
  std::string name;
  // What is known of it, completed from its declaration. It has no elements.
  Tensor layout;
};

struct Graph {
  std::vector<Value> values;
  Block main;
  // For loading only.
  std::vector<Frame> frames;
  // Those with a default come last.
  std::vector<GraphInput> inputs;
  // One for each of `main.results`.
  std::vector<GraphOutput> outputs;
  StringPool strings = {""};
  // The names of symbolic dims. Symbol 0 is any unknown dim.
  std::vector<std::string> symbols = {"?"};
  uint32_t slot_count = 0;
  bool sequential = false;

  ValueId AddValue(std::string_view name, Value::Origin origin, uint32_t scope);
  // The value that stands for another after folding.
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

// Every node of a block and its subgraphs, each before those inside it.
void ListNodes(Block& block, std::vector<Node*>& nodes);

// With its domain in front, unless that is the standard one.
std::string FullOpType(const NodeProto& proto);

// The name that selects a tensor whose own is ambiguous: "out@3" for that of frame 3.
std::string Selector(const Value& value);

// The name of a frame's owner, or else of its first output.
std::string_view OwnerName(const Frame& frame);

// For messages: `the "body" of "Loop" node "decode"`.
std::string FrameLabel(const Frame& frame);

// For messages: `Pad node "border"`.
std::string Label(const Graph& graph, const Node& node);

// "height + 2".
std::string SymbolicName(const Graph& graph, int64_t dim);

// For messages: "float32 [batch, 3]".
std::string LayoutText(const Graph& graph, const Tensor& tensor);

// Whether `tensor` is as `expected` as far as both are known.
bool Fits(const Tensor& tensor, const Tensor& expected);

}  // namespace scanpad
