#include "graph/phases.h"

namespace scanpad {
namespace {

using Origin = Value::Origin;

// Keeps and orders the nodes of blocks. It loops where a search would recurse on the graph's length.
class Sorter {
 public:
  Sorter(Graph& graph, bool keep_all) : graph_(graph), keep_all_(keep_all), read_(graph.values.size()) {}

  [[nodiscard]] bool is_read(ValueId id) const { return read_[id] != 0; }

  Status Sort(Block& block) {
    std::vector<uint8_t> states(block.nodes.size(), kUnneeded);
    SCANPAD_TRY(FindNeeded(block, states));
    std::vector<uint32_t> order;
    for (uint32_t i = 0; i < states.size(); ++i) SCANPAD_TRY(Place(block, i, states, order));
    std::vector<Node> sorted(order.size());
    for (size_t i = 0; i < order.size(); ++i) sorted[i] = std::move(block.nodes[order[i]]);
    block.nodes.swap(sorted);
    return {};
  }

 private:
  enum State : uint8_t { kUnneeded, kNeeded, kOpen, kPlaced };

  [[nodiscard]] bool IsResultIn(const Block& block, ValueId id) const {
    return graph_.values[id].origin == Origin::kComputed && graph_.values[id].scope == block.scope;
  }

  Status FindNeeded(Block& block, std::vector<uint8_t>& states) {
    std::vector<uint32_t> pending;
    ValueId undefined = kNoValue;
    const auto need = [&](uint32_t index) {
      if (std::exchange(states[index], kNeeded) == kUnneeded) pending.push_back(index);
    };
    const auto read = [&](ValueId id) {
      read_[id] = 1;
      if (graph_.values[id].origin == Origin::kUndefined) undefined = id;
      if (IsResultIn(block, id)) need(graph_.values[id].producer);
    };
    for (const ValueId result : block.results) read(result);
    if (undefined != kNoValue)
      return InvalidModel("nothing defines the output {}", Quoted{graph_.values[undefined].name});
    for (uint32_t i = 0; keep_all_ && i < states.size(); ++i) need(i);
    while (!pending.empty()) {
      Node& node = block.nodes[pending.back()];
      pending.pop_back();
      for (Block& branch : node.branches) SCANPAD_TRY(Sort(branch));
      ForEachRead(node, read);
      if (undefined == kNoValue) continue;
      return InvalidModel("{} reads {}, which nothing defines", Label(graph_, node),
                          Quoted{graph_.values[undefined].name});
    }
    return {};
  }

  // Appends a needed node to `order`, after whatever it waits for.
  Status Place(const Block& block, uint32_t root, std::vector<uint8_t>& states,
               std::vector<uint32_t>& order) {
    stack_.push_back(root);
    while (!stack_.empty()) {
      const uint32_t index = stack_.back();
      if (states[index] != kNeeded) {
        if (states[index] == kOpen) {
          order.push_back(index);
          states[index] = kPlaced;
        }
        stack_.pop_back();
        continue;
      }
      states[index] = kOpen;
      ValueId cyclic = kNoValue;
      ForEachRead(block.nodes[index], [&](ValueId id) {
        if (!IsResultIn(block, id)) return;
        const uint32_t producer = graph_.values[id].producer;
        if (states[producer] == kOpen) cyclic = id;
        if (states[producer] == kNeeded) stack_.push_back(producer);
      });
      if (cyclic == kNoValue) continue;
      return InvalidModel("the graph has a cycle: {} reads {}, which depends on its own output",
                          Label(graph_, block.nodes[index]), Quoted{graph_.values[cyclic].name});
    }
    return {};
  }

  Graph& graph_;
  bool keep_all_;
  std::vector<uint8_t> read_;
  std::vector<uint32_t> stack_;
};

Status LookUp(const char* option, const Selection& selection, const NameMap& names,
              const std::vector<ValueInfoProto>& own, std::vector<ValueId>& ids) {
  NameMap seen;
  for (const std::string& name : selection.names) {
    const auto found = names.find(name);
    if (found == names.end()) {
      std::string list;
      for (const ValueInfoProto& info : own) AppendListed(list, Quoted{info.name});
      return InvalidArgument("{} names {}, but the main graph has no such tensor; its own {} are {}", option,
                             Quoted{name}, option, list);
    }
    if (!seen.emplace(name, 0).second) return InvalidArgument("{} names {} twice", option, Quoted{name});
    ids.push_back(found->second);
  }
  return {};
}

// Makes a tensor an input, so that nothing before it is needed on its account.
void Cut(ValueId id, Graph& graph) {
  if (graph.values[id].origin == Origin::kComputed) {
    for (ValueId& result : graph.main.nodes[graph.values[id].producer].results) {
      if (result == id) result = graph.AddValue("", Origin::kComputed, graph.main.scope);
    }
  }
  graph.values[id].origin = Origin::kInput;
}

// Of the file's inputs that were not selected, those with a default become constants.
Status SettleUnselected(size_t file_inputs, const std::vector<ValueId>& selected, const Sorter& sorter,
                        Graph& graph) {
  std::vector<uint8_t> is_selected(graph.values.size());
  for (const ValueId id : selected) is_selected[id] = 1;
  std::string missing;
  for (ValueId id = 0; id < file_inputs; ++id) {
    Value& value = graph.values[id];
    if (is_selected[id] != 0) continue;
    if (value.stored != nullptr) {
      value.origin = Origin::kStored;
    } else if (sorter.is_read(id)) {
      AppendListed(missing, Quoted{value.name});
    }
  }
  return missing.empty()
             ? Status()
             : InvalidArgument("the selected outputs also depend on {}; add that to inputs", missing);
}

void AddInputs(const std::vector<ValueId>& ids, Graph& graph) {
  for (const bool with_default : {false, true}) {
    for (uint32_t position = 0; position < ids.size(); ++position) {
      const ValueId id = ids[position];
      if ((graph.values[id].stored != nullptr) != with_default) continue;
      graph.inputs.push_back({id, position});
      if (!with_default) continue;
      graph.inputs.back().fallback = graph.AddValue(std::string(graph.values[id].name), Origin::kStored, 0);
      graph.values.back().stored = std::exchange(graph.values[id].stored, nullptr);
    }
  }
}

}  // namespace

Status Select(const GraphProto& proto, const NameMap& names, const LoadOptions& options, Graph& graph) {
  std::vector<ValueId> inputs;
  SCANPAD_TRY(LookUp("inputs", options.inputs, names, proto.inputs, inputs));
  for (const ValueId id : inputs) Cut(id, graph);
  if (options.outputs.given) {
    graph.main.results.clear();
    SCANPAD_TRY(LookUp("outputs", options.outputs, names, proto.outputs, graph.main.results));
  }
  if (graph.main.results.empty() && options.purpose != Purpose::kInspect) {
    return options.outputs.given ? InvalidArgument("outputs is empty; name at least one tensor")
                                 : InvalidModel("the graph has no outputs");
  }
  for (const ValueId id : graph.main.results) graph.outputs.push_back({graph.values[id].name, {}});

  Sorter sorter(graph, options.purpose == Purpose::kInspect);
  SCANPAD_TRY(sorter.Sort(graph.main));

  // Link numbered the file's inputs first.
  if (options.inputs.given) SCANPAD_TRY(SettleUnselected(proto.inputs.size(), inputs, sorter, graph));
  for (ValueId id = 0; !options.inputs.given && id < proto.inputs.size(); ++id) {
    if (!options.outputs.given || sorter.is_read(id)) inputs.push_back(id);
  }
  AddInputs(inputs, graph);
  return {};
}

}  // namespace scanpad
