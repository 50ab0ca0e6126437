// The entry "scanpad/onnx". It exports each type that a user's own declarations may have to name. That includes
// some of "scanpad", which the compiler does not find there in a program that imports only this entry.
export type { DataType, Input, Output, Scalar, Tensor } from "./core/types.js";
export { inspectModel } from "./onnx/inspect.js";
export type { LoadOptions, ModelSource } from "./onnx/load.js";
export { loadModel } from "./onnx/load.js";
export { parseModel } from "./onnx/model.js";
export { createNode, parseNode } from "./onnx/node.js";
export { decodeTensor, encodeTensor } from "./onnx/tensor-proto.js";
export type {
  Bytes,
  ConfigValue,
  Enclosure,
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
