#include "rewrite/edit/external.h"

#include "graph/analysis/analysis.h"
#include "graph/ir/describe.h"
#include "onnx/encode.h"
#include "onnx/external_data.h"
#include "onnx/tensor_data.h"
#include "onnx/wire.h"

namespace scanpad::rewrite {
namespace {

struct SmallExternal {
  TensorProto* tensor;
  ExternalRange range;
};

// Floats matter only as a fill value or as scales. A longer list of them is a weight.
void AddIfSmall(TensorProto& proto, std::vector<SmallExternal>& list) {
  Tensor layout;
  ExternalRange range;
  if (!proto.external || !ReadLayout(proto, layout).ok() || !ReadExternalRange(proto, layout, range).ok())
    return;
  const bool is_weight = Has(types::kFloats, layout.type) && layout.count() > kMaxRank;
  if (range.length > 0 && range.length <= kMaxOperandBytes && !is_weight) list.push_back({&proto, range});
}

void Collect(GraphProto& graph, std::vector<SmallExternal>& list) {
  for (TensorProto& initializer : graph.initializers) AddIfSmall(initializer, list);
  for (NodeProto& node : graph.nodes) {
    for (AttributeProto& attribute : node.attributes) {
      AddIfSmall(attribute.value, list);
      for (GraphProto& subgraph : attribute.graphs) Collect(subgraph, list);
    }
  }
}

std::vector<SmallExternal> Collect(ModelProto& model) {
  std::vector<SmallExternal> list;
  Collect(model.graph, list);
  for (FunctionProto& function : model.functions) Collect(function.body, list);
  return list;
}

}  // namespace

std::string ListSmallExternal(ModelProto& model) {
  std::string json = "[";
  for (const auto& [tensor, range] : Collect(model)) AppendRange(json, tensor->name, range);
  return json += ']';
}

void SupplySmallExternal(const std::vector<std::string>& contents, ModelProto& model) {
  if (contents.empty()) return;
  const std::vector<SmallExternal> list = Collect(model);
  for (size_t i = 0; i < std::min(list.size(), contents.size()); ++i) {
    if (contents[i].size() != list[i].range.length) continue;
    TensorProto& tensor = *list[i].tensor;
    tensor.external = false;
    tensor.has_raw_data = true;
    tensor.raw_data = contents[i];
  }
}

bool IsExternalInFile(const TensorProto& tensor) {
  bool is_external = false;
  for (WireReader reader(tensor.message); tensor.attribute_field == 0 && reader.Next();) {
    if (reader.field() == field::kTensorDataLocation) is_external = reader.Int() == 1;
  }
  return is_external;
}

}  // namespace scanpad::rewrite
