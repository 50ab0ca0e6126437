export type { ErrorCode } from "./core/error.js";
export type { PadMode, PadOptions, Pads, PadTarget, PadToOptions } from "./direct/pad.js";
export type { Result } from "./direct/result.js";
export type { ScanOptions } from "./direct/scan.js";
export { alloc, cumprod, cumsum, init, memoryUsage, pad, padsFor, padTo, ScanpadError } from "./library.js";
export type { DataType, Input, Output, ResidentTensor, Scalar, Tensor, TensorLike } from "./types.js";
