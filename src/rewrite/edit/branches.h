// The branches of an If that cannot succeed at the dims that a model is rewritten for. onnxruntime infers
// the shapes in every branch when it loads a model, so one such branch would keep the whole from loading.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "graph/analysis/analysis.h"

namespace scanpad::rewrite {

class FailingBranches {
 public:
  // `findings` are those of `graph`. `without_dims` are those of an analysis without the caller's dims:
  // a node that is invalid there too is left as it is, since a runtime may be more lenient than scanpad.
  // Fails if the caller's dims make a node invalid that no If can avoid.
  Status Find(const Graph& graph, const Findings& findings, const Findings& without_dims);

  // Why the branch with this frame number must be replaced, or null if it can stay.
  [[nodiscard]] const std::string* ReasonFor(uint32_t frame) const { return reasons_[frame]; }

 private:
  struct Invalid {
    const std::string* reason;
    bool is_caused_by_dims;
  };

  // The reason why `block` cannot succeed, or null.
  const std::string* Visit(const Block& block, bool never_runs);

  std::unordered_map<const Node*, Invalid> invalid_;
  std::vector<const std::string*> reasons_;
  // Why the body of a Loop or Scan cannot succeed, or null. Such a body cannot be replaced, and the model
  // would not load with it.
  const std::string* loop_failure_ = nullptr;
};

// The GraphProto that takes the place of the branch `index` of the If `node`, if one can be made. If the
// condition rules that branch out, it gives zeros. Otherwise it fails when it is run, as the old one did.
std::optional<std::string> MakeStubBranch(const Graph& graph, const Node& node, size_t index,
                                          const std::function<std::string()>& fresh_name);

}  // namespace scanpad::rewrite
