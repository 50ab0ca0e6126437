// What the command line and the scripts use of the internals. None of this is public.

export { redactIfAddress } from "./core/errors/addresses.js";
export { bytesOf } from "./core/storage/arrays.js";
export { dataType, isDataType, type TypeInfo, typesOfMask } from "./core/storage/data-types.js";
export { countOf, elementAt, elementsOf, tensorOf } from "./core/storage/elements.js";
export { MAX_RANK } from "./core/tensor/arguments.js";
export { completeFeed, solveDims, toInt64 } from "./onnx/feed-rules.js";
export { arrayFormatOf } from "./onnx/feeds.js";
export { describeUndecodable, type WrongFileKind } from "./onnx/io/wrong-file.js";
export { allOperators } from "./onnx/operators.js";
export { inputPositions, programOf } from "./onnx/program-of.js";
export { SMALL_PAD_BYTES, SMALL_PAD_SLOTS, WINDOW_BYTES } from "./wasm/generated/abi.js";
