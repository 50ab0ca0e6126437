export { init, memoryUsage } from "./core/engine.js";
export { type ErrorCode, ScanpadError } from "./core/error.js";
export { alloc } from "./core/resident.js";
export type { PadMode, PadOptions, Pads, PadTarget, PadToOptions } from "./direct/pad.js";
export { pad, padsFor, padTo } from "./direct/pad.js";
export type { Result } from "./direct/result.js";
export { cumprod, cumsum, type ScanOptions } from "./direct/scan.js";
export type { DataType, Input, Output, ResidentTensor, Scalar, Tensor, TensorLike } from "./types.js";
