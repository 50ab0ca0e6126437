// A Site describes one Pad, scan or flip that may be rewritten: all that is known of it before the model
// runs.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "onnx/encode.h"
#include "pad/stream.h"
#include "rewrite/site/dataflow.h"
#include "rewrite/site/features.h"

namespace scanpad::rewrite {

// From these opsets on, Slice and Pad take their settings as inputs. Slice then also has the input `steps`.
inline constexpr int64_t kSliceInputsOpset = 10;
inline constexpr int64_t kPadInputsOpset = 11;

// The positions of a Pad's inputs. A scan has kData and kAxis.
enum Input : uint8_t { kData, kPads, kValue, kAxes, kInputCount };
inline constexpr Input kAxis = kPads;

// One input of a Pad or scan. Old opsets have an attribute in its place.
struct Operand {
  // Whether the node has it, as an input or an attribute.
  bool given = false;
  // Its value in the form that every back end reads, if it is known.
  std::optional<Constant> constant;
  // Whether the file holds it as it is, in an attribute, an initializer or a Constant node.
  bool is_literal = false;
  // Whether the node already reads it from a constant of the form of `constant`, so that nothing needs
  // storing.
  bool stored = false;

  [[nodiscard]] bool is_computed() const { return given && !constant; }
};

struct Site {
  // kPad, kCumSum, kCumProd, or kBackwardSlice for a Slice that flips one whole axis.
  Feature op = Feature::kPad;
  int64_t opset = 0;
  // The element type and the shape of the data.
  DType type = DType::kUnknown;
  bool ranked = false;
  Dims dims;
  std::array<Operand, kInputCount> operands;

  PadMode mode = PadMode::kConstant;
  // A Pad's `pads` and `axes` as the node lists them. Empty if they are not known.
  Dims pads;
  Dims axes;
  // One for each axis, if the site `is_static`.
  std::vector<PadAmounts> amounts;
  // The bytes of the fill value, or its text. Unset if it is computed, or its type is unknown.
  std::optional<std::string> fill;
  // The bytes of the float attribute `value`, which gives the fill before opset 11.
  std::string value_attribute;

  size_t axis = 0;
  // Whether the node counts `axis` from the end.
  bool has_negative_axis = false;
  bool exclusive = false;
  bool reverse = false;

  // Whether a constant border may be stored whole, rather than expanded on each run.
  bool stores_borders = true;
  // Whether an operator other than Pad reads one of the Pad's constants too.
  bool shares_operand = false;
  // See pool_fusion.h.
  bool pool_fusion_may_harm = false;
  // Whether the model has a Transpose. onnxruntime's optimiser moves those past most operators. To move one
  // past a Pad it reorders the pads as if they were for every axis, and ignores `axes`.
  bool may_meet_transpose = false;

  // Whether the rank, and the pads and axes or the axis, are all known before the model runs.
  [[nodiscard]] bool is_static() const {
    return ranked && !operands[kPads].is_computed() && !operands[kAxes].is_computed();
  }
  // Whether the node changes the order or the number of the elements along an axis.
  [[nodiscard]] bool works_on(size_t index) const;
  [[nodiscard]] bool is_scan() const { return op == Feature::kCumSum || op == Feature::kCumProd; }
  [[nodiscard]] bool fills_with_zero() const {
    return fill && fill->find_first_not_of('\0') == std::string::npos;
  }

  // Whether the node is known to have a feature. A feature that only describes the steps of a replacement,
  // such as kExpand, gives false.
  [[nodiscard]] bool Has(Feature feature) const;
  [[nodiscard]] const char* OperandName(size_t input) const;
  // The inputs of `node` whose elements are not known, apart from the data. `node` is the one that the site
  // describes.
  [[nodiscard]] std::vector<ValueId> UnknownOperands(const Node& node) const;
};

// The operator of a node, if it is a Pad or a scan.
std::optional<Feature> SiteOp(const NodeProto& proto);

// Fills `site` from a Pad or scan, and fails if the node is not valid. An operand counts as `stored`
// wherever its type and rank allow that; the caller knows where the file keeps it.
Status ReadSite(const Dataflow& dataflow, const Node& node, Site& site);

// Whether `node` is a Slice with a negative step that runs on the model's data. Those in shape
// arithmetic do not count, since back ends compute them elsewhere.
bool IsBackwardSlice(const Graph& graph, const Node& node);
// Fills `site` from a backward Slice, and fails unless it flips one whole axis.
Status ReadFlip(const Graph& graph, const Node& node, Site& site);

// The bytes of `number` after conversion to `type`, which is one of types::kComputable.
std::string ElementOf(DType type, float number);

}  // namespace scanpad::rewrite
