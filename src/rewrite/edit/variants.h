// The functions of a rewritten model. Calls of one function may differ in dims, pads or attributes,
// and so need different replacements. Each distinct body is then a function of its own.
#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "graph/ir/graph.h"
#include "onnx/splice.h"

namespace scanpad::rewrite {

class Variants {
 public:
  explicit Variants(const ModelProto& model);

  // Sets `name` to the name of `function` after `edits`, and returns whether that body is new. The first body
  // of each function keeps its name.
  bool Add(const FunctionProto& function, Edits& edits, std::string& name);

  // The bytes that copies of functions have added so far.
  [[nodiscard]] uint64_t added_bytes() const { return added_bytes_; }

  // Puts each function's bodies in its place.
  void Write(Edits& model_edits);

 private:
  struct Bodies {
    // By the signature of the edits.
    std::unordered_map<std::string, std::string, NameHash> names;
    std::string fields;
    uint32_t last_suffix = 0;
  };

  const ModelProto& model_;
  std::vector<Bodies> bodies_;
  std::unordered_set<std::string, NameHash> taken_names_;
  uint64_t added_bytes_ = 0;
};

}  // namespace scanpad::rewrite
