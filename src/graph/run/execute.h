// Running a loaded graph.
#pragma once

#include <memory>

#include "graph/ir/graph.h"
#include "graph/run/slots.h"
#include "host/host.h"

namespace scanpad {

class Feeds {
 public:
  // The feed for `graph.inputs[index]`, if there is one. Its dims are valid until the next call.
  virtual bool Find(size_t index, Source& feed) = 0;

 protected:
  ~Feeds() = default;
};

struct RunOptions {
  // Whether the caller has an array for every output, so that outputs take no new memory.
  bool has_every_output = false;
  // Whether the array for some output is also a feed.
  bool overwrites_feed = false;
};

// Runs a planned graph, which must outlive it.
class Runner {
 public:
  explicit Runner(const Graph& graph) : graph_(graph) {}

  // Writes no output unless it succeeds.
  Status Run(Host& host, Feeds& feeds, const RunOptions& options);

 private:
  const Graph& graph_;
  // Kept from the last run, if Slots::persistent.
  std::unique_ptr<Slots> slots_;
};

}  // namespace scanpad
