// Which input cells each result cell comes from. The library itself is asked, by making the same
// call on marked inputs, so the page holds no second copy of the index rules.
import type { Scalar, Tensor } from "scanpad";
import { valuesOf } from "../tensors/elements.js";
import { type Call, isScan } from "./call.js";
import { invoke } from "./evaluate.js";

function marked({ x }: Call, mark: (index: number) => number): Tensor<"int32"> {
  return { type: "int32", dims: x.dims, data: Int32Array.from({ length: x.data.length }, (_, i) => mark(i)) };
}

/** Pads the cells' own indices. A fill has no source. */
function padSources(call: Call): number[][] {
  const { data } = invoke({ ...call, x: marked(call, (index) => index), args: { ...call.args, value: -1 } });
  return [...data].map(Number).map((source) => (source < 0 ? [] : [source]));
}

/** The `cumsum` of `x` with the call's own axes, direction and groups. */
function sumAlike({ args }: Call, x: Tensor, initial?: number[]): number[] {
  return [...invoke({ op: "cumsum", x, args: { ...args, type: undefined, initial } }).data].map(Number);
}

/** For each input cell, sums a tensor that is 1 only there. That cell is a source of each nonzero result. */
function scanSources(call: Call): number[][] {
  const x = marked(call, () => 0);
  const sources = sumAlike(call, x).map((): number[] => []);
  for (const [source, value] of valuesOf(call.x).entries()) {
    if (call.args.skipNaN && Number.isNaN(value)) continue;
    x.data.fill(0)[source] = 1;
    for (const [index, times] of sumAlike(call, x).entries()) if (times !== 0) sources[index]?.push(source);
  }
  return sources;
}

/** For each row-major index of the result, indices into the input. */
export function sourcesOf(call: Call): number[][] {
  return isScan(call.op) ? scanSources(call) : padSources(call);
}

/** For each index of a padded result, whether it lies in the added border. */
export function borderOf(call: Call): boolean[] {
  const filled = call.op === "pad" ? { ...call, args: { ...call.args, mode: "constant" } } : call;
  return padSources(filled).map(({ length }) => length === 0);
}

/** The `initial` that one cell of a scan's result started from, where each scan may have its own. */
export function initialOf(call: Call, index: number): Scalar | undefined {
  const { initial } = call.args;
  if (!Array.isArray(initial)) return initial;
  const zeros = marked(call, () => 0);
  return initial[sumAlike(call, zeros, [...initial.keys()])[index] ?? 0] as Scalar;
}
