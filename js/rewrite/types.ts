import type { InspectOptions } from "../onnx/types.js";
import type { FEATURES } from "./features.js";

export interface RewriteOptions {
  /** The dims of inputs, by name. The new model declares them, since what is folded holds only for them. */
  readonly inputDims?: InspectOptions["inputDims"];
  /** What the back end cannot run. `crop` is negative pads, and `Pad` includes all that a Pad can have. */
  readonly without?: readonly (typeof FEATURES)[number][] | undefined;
}

export interface RewriteResult {
  /** The new model. */
  bytes: Uint8Array<ArrayBuffer>;
  /** One for each Pad or scan that was changed, in the order of the file. */
  changes: {
    /** The node's name, or else that of its output. */
    name: string;
    opType: "Pad" | "CumSum" | "CumProd";
    /** What was done, in words. */
    description: string;
  }[];
}
