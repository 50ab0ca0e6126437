#include "graph/standalone.h"

#include "graph/ir/json.h"
#include "graph/model.h"
#include "host/transfer.h"
#include "onnx/decode.h"
#include "onnx/tensor_data.h"
#include "ops/registry.h"

namespace scanpad {

std::string DescribeOperators() {
  std::string json = "[";
  for (const Op* op : AllOps()) {
    Put(json, R"({"name":"{}","versions":[)", op->name);
    for (const Version& version : op->versions)
      Put(json, R"({"since":{},"types":{}})", version.since, version.types);
    json += R"(],"inputs":[)";
    for (const InputSpec& input : op->inputs) {
      Put(json, R"({"name":"{}","types":{},"since":{},"optional":{},"variadic":{}})", input.name, input.types,
          input.since, input.is(InputSpec::kOptional), input.is(InputSpec::kVariadic));
    }
    json += R"(],"attributes":[)";
    for (const AttributeSpec& attribute : op->attributes) {
      Put(json, R"({"name":"{}","type":{},"input":{}})", attribute.name, static_cast<int>(attribute.type),
          attribute.input);
    }
    json += "]}";
  }
  return json + ']';
}

Status DescribeNodeFile(Host& host, ByteRef file, uint64_t size, std::string& json) {
  const MemoryLimit limit(kDefaultMaxBytes);
  Buffer buffer;
  std::string_view bytes;
  NodeProto node;
  SCANPAD_TRY(FetchFile(host, file, size, buffer, bytes));
  SCANPAD_TRY(DecodeNode(bytes, node));
  json = "{";
  PutMember(json, "opType", node.op_type);
  PutStrings(json, "inputs", node.inputs);
  PutStrings(json, "outputs", node.outputs);
  json += '}';
  return {};
}

Status ReadTensorFile(Host& host, ByteRef file, uint64_t size, std::string& json) {
  const MemoryLimit limit(kDefaultMaxBytes + size);
  Buffer buffer;
  std::string_view bytes;
  TensorProto proto;
  Tensor tensor;
  StringPool strings = {""};
  SCANPAD_TRY(FetchFile(host, file, size, buffer, bytes));
  SCANPAD_TRY(DecodeTensor(bytes, proto));
  SCANPAD_TRY(ReadLayout(proto, tensor).In("the tensor"));
  SCANPAD_TRY(ReadElements(proto, strings, tensor).In("the tensor"));
  json = "{";
  PutMember(json, "name", proto.name);
  PutStrings(json, "strings", strings);
  json += '}';
  return DeliverSole(host, tensor);
}

}  // namespace scanpad
