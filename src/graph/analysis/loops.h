// Types and dims into and out of the bodies of Loop and Scan.
//
// A tensor that is carried from one iteration to the next is assumed to keep the dims that it starts
// with. If the body then gives it the same dims, that holds for every iteration. If not, the whole
// analysis is repeated without the assumptions that failed.
#pragma once

#include <cstdint>
#include <vector>

#include "graph/analysis/shapes/query.h"
#include "graph/ir/graph.h"

namespace scanpad {

class Loops {
 public:
  // Sets the layouts of the body's inputs. False if the node is not a well-formed Loop or Scan.
  bool Enter(const Node& node, Query& query, Graph& graph);
  // After the body has been swept: checks the assumptions, and sets the outputs of `query`.
  void Leave(const Node& node, Query& query, const Graph& graph);

  // Whether the analysis that just ended is valid. If not, the caller repeats it. The fourth attempt
  // assumes nothing, so it is always valid.
  bool AssumptionsHeld();

 private:
  // Indexed by the ValueId of a body's input: a bit for each axis that varies between iterations, or all bits
  // if the rank does.
  std::vector<uint64_t> varying_;
  int failed_attempts_ = 0;
  bool assumption_failed_ = false;
};

}  // namespace scanpad
