// A model, from its file to its runs.
#pragma once

#include <memory>
#include <string>

#include "graph/ir/graph.h"
#include "graph/ir/options.h"
#include "graph/run/execute.h"

namespace scanpad {

// Loading has two steps, so that the host can fetch external data between them.
class Model {
 public:
  Model();
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  ~Model();

  // Must be set before Open.
  LoadOptions options;

  // Decodes, selects and checks. `ranges` receives the external data that is needed, as JSON.
  Status Open(Host& host, ByteRef file, uint64_t size, std::string& ranges);
  // Reads constants, folds and plans, and frees the file. The host must have put range i of `ranges` in its
  // array i + 1. `description` receives the inputs and outputs as JSON.
  Status Finish(Host& host, std::string& description);

  Status Run(Host& host, Feeds& feeds, const RunOptions& run_options) const;

  [[nodiscard]] const Graph& graph() const { return graph_; }

 private:
  struct Loading;

  void InferCutTypes(Host& host);

  Graph graph_;
  std::unique_ptr<Loading> loading_;
  std::unique_ptr<Runner> runner_;
};

// Copies a file from a host array into `bytes`, and points `view` at it. Refuses a file past the size limit.
Status FetchFile(Host& host, ByteRef file, uint64_t size, Buffer& bytes, std::string_view& view);

}  // namespace scanpad
