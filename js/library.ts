// Everything that the two entries and the command line use. The build bundles this module, because
// loading its parts one by one would take longer than all the rest of starting up.
export { MAX_RANK } from "./core/arguments.js";
export { bytesOf } from "./core/arrays.js";
export { dataType, isDataType, type TypeInfo, typesOfMask } from "./core/data-types.js";
export { countOf, elementAt, elementsOf, tensorOf } from "./core/elements.js";
export { init, memoryUsage } from "./core/engine.js";
export { ScanpadError } from "./core/error.js";
export { alloc } from "./core/resident.js";
export { pad, padsFor, padTo } from "./direct/pad.js";
export { cumprod, cumsum } from "./direct/scan.js";
export { completeFeed, solveDims, toInt64 } from "./onnx/feed-rules.js";
export { formOf } from "./onnx/feeds.js";
export { inspectModel } from "./onnx/inspect.js";
export { loadModel } from "./onnx/load.js";
export { parseModel } from "./onnx/model.js";
export { createNode, parseNode } from "./onnx/node.js";
export { allOperators } from "./onnx/operators.js";
export { inputPositions, programOf } from "./onnx/program-of.js";
export { decodeTensor, encodeTensor } from "./onnx/tensor-proto.js";
