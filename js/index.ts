// The packed modules come first, side by side. Among the code, gzip would make them a kilobyte larger.
import "./wasm/generated/scan.js";
import "./wasm/generated/pad.js";
import "./wasm/generated/extrema.js";
import "./wasm/generated/image.js";
import "./wasm/generated/sequences.js";

export type { ErrorCode } from "./core/error.js";
export { ScanpadError } from "./core/error.js";
export { init, memoryUsage } from "./core/instance.js";
export { alloc } from "./core/resident.js";
export { padImage } from "./direct/image.js";
export type { PadMode, PadOptions, Pads, PadTarget, PadToOptions } from "./direct/pad.js";
export { pad, padsFor, padTo } from "./direct/pad.js";
export type { Result } from "./direct/result.js";
export { cumprod, cumsum } from "./direct/scan.js";
export { cummax, cummin } from "./direct/scan-extrema.js";
export type { ScanOptions } from "./direct/scan-options.js";
export { padSequences } from "./direct/sequences.js";
export type { DataType, Input, Output, ResidentTensor, Scalar, Tensor, TensorLike } from "./types.js";
