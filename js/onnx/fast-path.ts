// The fast path for a model that folds to one Pad or scan: it runs as a small direct call.

import { link } from "../core/runtime/runtime.js";
import { classFor } from "../core/storage/arrays.js";
import type { Operand, Parts } from "../core/tensor/operand.js";
import type { Out } from "../core/tensor/target.js";
import type { Tensor } from "../core/types.js";
import { choosePadded } from "../pad/amounts.js";
import { readMode } from "../pad/mode.js";
import { findPlan, padSmallTensor } from "../pad/small.js";
import { scanSmall } from "../scan/small.js";
import { EXCLUSIVE, REVERSE, WINDOW_BYTES } from "../wasm/generated/abi.js";
import { scanModule } from "../wasm/scan.js";
import { nodeInfo } from "./info.js";
import type { Settings } from "./loading.js";
import type { Session } from "./session.js";
import type { NodeInfo } from "./types.js";

/** Returns the model's one output, or undefined if this run must take the general path. */
export type FastPath = (feed: Operand, out: Out | undefined) => Tensor | undefined;

type Step = (input: Parts & { dims: number[] }, out: unknown) => Tensor | undefined;

function scanStep({ opType, config: { axis, exclusive, reverse } }: NodeInfo): Step {
  const wasm = link(scanModule);
  const operation = opType === "CumSum" ? wasm.sumOperation() : wasm.productOperation();
  const flags = (exclusive ? EXCLUSIVE : 0) | (reverse ? REVERSE : 0);
  return (input, out) => {
    const data = scanSmall(operation, flags, input, out, axis, undefined);
    return data && ({ type: input.type?.name, data, dims: input.dims.slice() } as Tensor);
  };
}

function padStep({ config }: NodeInfo, rank: number): Step | undefined {
  const { pads, value } = config;
  const mode = readMode(config.mode);
  const axes = choosePadded(config.axes, rank);
  // A NaN `value` takes the general path, because a JavaScript number does not keep a NaN's payload bits.
  if (!Array.isArray(pads) || !pads.every(Number.isSafeInteger) || Number.isNaN(value)) return undefined;
  const amounts = pads as number[];
  return (input, out) => {
    const plan = findPlan(input, { mode, dims: input.dims, axes, amounts });
    return plan && padSmallTensor(plan, input.data, out, value);
  };
}

/** The model's only node, if that node reads the only input and writes the only output. */
function soleNode(session: Session): NodeInfo | undefined {
  const { inputs, outputs, strings } = session.description;
  if (inputs.length !== 1 || outputs.length !== 1 || session.live().nodeCount() !== 1) return undefined;
  const { nodes, results } = session.program(false);
  const [node] = nodes;
  if (!node || node.arguments[0]?.id !== inputs[0]?.id || node.results[0]?.id !== results[0]?.id)
    return undefined;
  const info = nodeInfo(node, strings);
  return info.inputs.length === 1 ? info : undefined;
}

/** Returns undefined unless the model is a single Pad or scan with constant operands. */
export function findFastPath(
  session: Session,
  { sequential, maxBytes }: Pick<Settings, "sequential" | "maxBytes">,
): FastPath | undefined {
  const [{ type = 0, dims = undefined } = {}] = session.description.inputs;
  const node = type !== 0 && maxBytes >= WINDOW_BYTES ? soleNode(session) : undefined;
  if (!node || !dims) return undefined;
  const isScan = (node.opType === "CumSum" || node.opType === "CumProd") && !sequential;
  const step = isScan ? scanStep(node) : node.opType === "Pad" ? padStep(node, dims.length) : undefined;
  if (!step) return undefined;

  return (feed, out) => {
    if (feed.type.code !== type || feed.dims.length !== dims.length) return undefined;
    // A direct call keeps the class of its input, but a model never returns a Uint8ClampedArray.
    const { data, arrayClass } = feed.storage;
    if (Array.isArray(data) || (!out && arrayClass !== classFor(feed.type))) return undefined;
    for (let axis = 0; axis < dims.length; axis++)
      if (typeof dims[axis] === "number" && dims[axis] !== feed.dims[axis]) return undefined;
    return step({ data, arrayClass, type: feed.type, dims: feed.dims as number[] }, out?.value);
  };
}
