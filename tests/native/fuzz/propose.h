// Parts of a model that are likely to be valid, or nearly so.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/random.h"

namespace scanpad::test {

// Mostly small, and sometimes at an edge of 32 or 64 bits or of a window.
int64_t ProposeInteger(Random& random);

// The name of an operator, or a word that a string attribute or external data might hold.
std::string ProposeWord(Random& random);

// A TensorProto of any type, in any storage form.
std::string ProposeTensorMessage(Random& random);

// The fields to add to the graph of `model` for one more node, whose result is an output.
std::string ProposeNode(std::string_view model, Random& random);

// The fields of a graph that define `output` by an operator that scanpad does not run.
std::string ProposeForeignNode(const std::vector<std::string>& tensors, const std::string& output,
                               Random& random);

}  // namespace scanpad::test
