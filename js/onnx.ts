export { inspectModel } from "./onnx/inspect.js";
export { loadModel } from "./onnx/load.js";
export { parseModel } from "./onnx/model.js";
export { createNode, parseNode } from "./onnx/node.js";
export { decodeTensor, encodeTensor } from "./onnx/tensor-proto.js";
export type {
  ConfigValue,
  Feed,
  FileNode,
  InspectOptions,
  Model,
  ModelOptions,
  ModelSummary,
  NodeConfig,
  NodeInfo,
  NodeOptions,
  ParseNodeOptions,
  RunnableNode,
  RunOptions,
  ValueInfo,
} from "./onnx/types.js";
