// Which input cells each result cell comes from. The library itself is asked, by making the same
// call on marked inputs, so the page holds no second copy of the index rules.
import type { Tensor } from "scanpad";
import type { Call } from "./call.js";
import { invoke } from "./evaluate.js";

function marked({ x }: Call, mark: (index: number) => number): Tensor {
  return { type: "int32", dims: x.dims, data: Int32Array.from({ length: x.data.length }, (_, i) => mark(i)) };
}

/** Pads the cells' own indices. A fill has no source. */
function padSources(call: Call): number[][] {
  const { data } = invoke({
    op: "pad",
    x: marked(call, (index) => index),
    args: { ...call.args, value: -1 },
  });
  return [...data].map(Number).map((source) => (source < 0 ? [] : [source]));
}

/** Sums a single 1, once for each place that it can have, and sees where it arrives. */
function scanSources(call: Call): number[][] {
  const { type: _type, initial: _initial, ...args } = call.args;
  const sources: number[][] = [];
  for (let source = 0; source < call.x.data.length; source++) {
    const { data } = invoke({ op: "cumsum", x: marked(call, (index) => Number(index === source)), args });
    for (const [index, times] of data.entries()) {
      const found = sources[index] ?? [];
      if (times !== 0) found.push(source);
      sources[index] = found;
    }
  }
  return sources;
}

/** For each row-major index of the result, indices into the input. */
export function sourcesOf(call: Call): number[][] {
  return call.op === "pad" ? padSources(call) : scanSources(call);
}

/** For each index of a pad's result, whether it lies in the added border. */
export function borderOf(call: Call): boolean[] {
  return padSources({ ...call, args: { ...call.args, mode: "constant" } }).map(({ length }) => length === 0);
}
