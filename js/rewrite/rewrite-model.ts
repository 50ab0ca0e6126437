import { externalParts } from "../onnx/io/external.js";
import type { Bytes } from "../onnx/types.js";
import { Rewriter } from "./rewriter.js";
import type { RewriteOptions, RewriteResult } from "./types.js";

/**
 * Makes a copy of a model for a back end that cannot run its Pads or scans as they are. Operands that are
 * known become initializers, and what the `target` lacks or `without` names is replaced by plain operators.
 * It throws if a node cannot be replaced. `remaining` lists the nodes whose operands are still computed.
 * @example
 * const { bytes, changes, remaining } = rewriteModel(modelBytes, { target: "webgpu" });
 */
export function rewriteModel(bytes: Bytes, options?: RewriteOptions): RewriteResult {
  const rewriter = new Rewriter(bytes, options);
  const files = rewriter.externalData;
  if (files.size > 0)
    rewriter.supplyExternalData(rewriter.findExternalData(), (range) => externalParts([range], files)[0]);
  return rewriter.rewrite().result;
}
