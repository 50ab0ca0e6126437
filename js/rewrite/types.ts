import type { Bytes, InspectOptions } from "../onnx/types.js";
import type { FEATURES, TARGETS } from "./features.js";

export interface RewriteOptions {
  /** The back end to rewrite for. The facts on `tensorrt` and `coreml` come from reading their source. */
  readonly target?: (typeof TARGETS)[number] | undefined;
  /**
   * The dims of inputs, by name. The new model declares them, since what is folded holds only for them.
   * After an operator that scanpad does not know, give the dims of its result here too.
   */
  readonly inputDims?: InspectOptions["inputDims"];
  /** More that the back end cannot run. `crop` is negative pads, and `Pad` includes all that a Pad can have. */
  readonly without?: readonly (typeof FEATURES)[number][] | undefined;
  /** External data files, by the location that the model gives. Only small tensors, such as pads, are read. */
  readonly externalData?: { readonly [location: string]: Bytes } | undefined;
}

export interface RewriteResult {
  /** The new model. */
  bytes: Uint8Array<ArrayBuffer>;
  /** One for each node that was changed, in the order of the file. */
  changes: {
    /** The node's name, or else that of its output. */
    name: string;
    /** `Pad`, `CumSum` or `CumProd`, or another operator, such as `If` or `Slice`, that would have broken the new model. */
    opType: string;
    /** What was done, in words. */
    description: string;
  }[];
  /** One for each Pad or scan that has an operand which is still computed at run time. */
  remaining: {
    name: string;
    opType: "Pad" | "CumSum" | "CumProd";
    /** Which operands, and what would resolve them, in words. */
    description: string;
    /** The tensors to name in `inputDims` to resolve them. Empty if no dims would. */
    inputs: string[];
  }[];
  /** Sentences for the user, such as that `inputDims` also fixed another input. */
  notes: string[];
}
