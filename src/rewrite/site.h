// A Pad or scan node, and what is known of it before the model runs.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "graph/graph.h"
#include "rewrite/encode.h"
#include "rewrite/without.h"
#include "stream/pad_stream.h"

namespace scanpad::rewrite {

// The inputs of a Pad, and the second of a scan.
enum Input : uint8_t { kData, kPads, kValue, kAxes, kInputCount };
inline constexpr Input kAxis = kPads;

struct Operand {
  // Whether the node has it, as an input or an attribute.
  bool given = false;
  // Its value in the form that every back end reads, if it is known.
  std::optional<Constant> constant;
  // Whether the node already reads it from a constant of the file.
  bool stored = false;

  [[nodiscard]] bool is_computed() const { return given && !constant; }
};

struct Site {
  // kPad, kCumSum or kCumProd.
  Feature op = Feature::kPad;
  int64_t opset = 0;
  // Of the data.
  DType type = DType::kUnknown;
  bool ranked = false;
  Dims dims;
  std::array<Operand, kInputCount> operands;

  PadMode mode = PadMode::kConstant;
  // As the node lists them, if they are known.
  Dims pads;
  // One for each axis, if the site is `settled`.
  std::vector<PadAmounts> amounts;
  // The bytes of the fill value, or its text. Unset if it is computed, or its type is unknown.
  std::optional<std::string> fill;
  // The bytes of the float attribute that gives it before opset 11.
  std::string value_attribute;

  size_t axis = 0;
  bool exclusive = false;
  bool reverse = false;

  // Whether a constant border may be stored whole, rather than expanded on each run.
  bool stores_borders = true;

  // Whether the rank is known, and what the node does to each axis.
  [[nodiscard]] bool settled() const {
    return ranked && !operands[kPads].is_computed() && !operands[kAxes].is_computed();
  }
  // Whether the node changes the order or the number of the elements along an axis.
  [[nodiscard]] bool works_on(size_t index) const;
};

// The operator of a node, if it is a Pad or a scan.
std::optional<Feature> SiteOp(const NodeProto& proto);

// Fills `site`, which has its `op` and `opset`. It fails if the node is not valid. An operand counts
// as `stored` where its form allows that; the caller knows whether the file stores it.
Status ReadSite(const Graph& graph, const Node& node, Site& site);

// The bytes of `number` as a computable type.
std::string ElementOf(DType type, float number);

}  // namespace scanpad::rewrite
