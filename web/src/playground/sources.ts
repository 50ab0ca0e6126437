// Which input cells each result cell comes from. The library itself is asked, by making the same
// call on marked inputs, so the page holds no second copy of the index rules.
import type { Tensor } from "scanpad";
import type { Call } from "./call.js";
import { invoke } from "./evaluate.js";

function marked({ x }: Call, mark: (index: number) => number): Tensor<"int32"> {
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
  const x = marked(call, () => 0);
  const sum = () => invoke({ op: "cumsum", x, args }).data;
  const sources = Array.from({ length: sum().length }, (): number[] => []);
  for (let source = 0; source < x.data.length; source++) {
    x.data.fill(0)[source] = 1;
    sum().forEach((times, index) => {
      if (times !== 0) sources[index]?.push(source);
    });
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
