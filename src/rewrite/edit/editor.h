// Turns decisions about nodes into edits of the file's bytes. One Editor serves the model's graph or one
// function, with the subgraphs inside it, since these share their names. Nodes must come last to first.
#pragma once

#include <deque>
#include <string>
#include <unordered_map>

#include "onnx/splice.h"
#include "rewrite/edit/scope.h"
#include "rewrite/lower/replacement.h"

namespace scanpad::rewrite {

class Editor {
 public:
  enum class Kind : uint8_t {
    kGraph,
    // Up to IR 3, each initializer is also an input, and subgraphs can take no further inputs.
    kOldGraph,
    // A function has no initializers, so its constants are Constant nodes.
    kFunction,
  };

  // `message` is that of the graph or the function.
  Editor(Kind kind, const GraphProto& outermost, std::string_view message);

  Scope& Enter(const GraphProto& graph, Scope* outer) { return scopes_.emplace_back(graph, outer); }

  // Whether `name` is already stored as Replace would store it: as an initializer, or in a function as a
  // Constant node.
  bool IsStored(Scope& scope, std::string_view name) const;

  // Each node gets one of these three calls. `change` is the index of the Change that is the cause.
  // The subgraphs of a node that is kept must be entered separately.
  void Keep(Scope& scope, const NodeProto& node);
  void Remove(Scope& scope, const NodeProto& node, uint32_t change);
  void Replace(Scope& scope, const NodeProto& node, Replacement replacement, uint32_t change);

  // A name for a new tensor that no other tensor or node has.
  std::string FreshName(const NodeProto& node, std::string_view role);

  // Completes the edits, once every node has had its turn.
  void Finish();

  Edits& edits() { return edits_; }

 private:
  // A name among a node's inputs, and what it stands for.
  struct Read {
    std::string_view name;
    const Definition* definition;
  };
  // A replacement that Finish will encode. It has to wait, because an earlier node may yet be bypassed,
  // which renames its inputs.
  struct Pending {
    const NodeProto* node;
    // The field number of nodes in the graph or function that holds this node.
    uint32_t node_field;
    Replacement replacement;
    Naming naming;
    std::array<const Definition*, kInputCount> inputs;
  };

  void CountNames(const GraphProto& graph);
  std::string Store(Scope& scope, const NodeProto& node, const Constant& constant);
  bool Bypass(Scope& scope, const NodeProto& node);
  void Write(Pending& pending);
  void RemoveUnread(Scope& scope);

  Kind kind_;
  std::string_view message_;
  Edits edits_;
  // How often each tensor name is defined. Node names are here too, with a count of 0, so that FreshName
  // avoids them.
  NameMap name_counts_;
  uint32_t fresh_names_ = 0;
  std::deque<Scope> scopes_;
  // The names of the constants stored so far. The key is the graph that holds one, followed by its bytes.
  std::unordered_map<std::string, std::string, NameHash> stored_;
  std::vector<Read> reads_;
  std::vector<Definition*> bypassed_;
  std::vector<Pending> pending_;
};

}  // namespace scanpad::rewrite
