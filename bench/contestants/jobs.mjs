// @ts-check
// Jobs beyond a plain scan or pad. Each has an input, one call of scanpad, and the loop that the call replaces.
import { recompile } from "../compile.mjs";
import { classOf, plainArrayOf, randomIntegers } from "../data.mjs";
import * as loops from "../loops/jobs.mjs";

/** @import { ArrayWorkload, Data, Job, Task } from "../types.js" */

const VOCABULARY = 50_000;
/** One element in this many is missing. */
const GAP_SPACING = 50;

/** @type {(x: Data, scan: "cumsum" | "cummax", options: object, loop: Task["loop"]) => Task} */
const scanOf = (x, scan, options, loop) => ({
  Elements: classOf(x),
  dims: [x.length],
  input: x,
  call(library, input, target) {
    const [call, all] = [/** @type {Function} */ (library[scan]), { ...options, ...target }];
    return () => call(input, all);
  },
  loop,
});

/** Lengths are spread evenly from 1 to twice the mean. @type {(x: Data, meanLength: number) => Task} */
function groups(x, meanLength) {
  const below = randomIntegers(1);
  const starts = [];
  for (let start = 0; start < x.length; start += 1 + below(2 * meanLength - 1)) starts.push(start);
  const offsets = Int32Array.from([...starts, x.length]);
  const loop = recompile(loops.groupedSums);
  return scanOf(x, "cumsum", { offsets }, (y) => loop(x, offsets, y));
}

/** @type {(input: Data) => Task} */
function gaps(input) {
  const below = randomIntegers(1);
  const x = /** @type {Float64Array} */ (input).map((value) => (below(GAP_SPACING) ? value : Number.NaN));
  const loop = recompile(loops.sumsOverGaps);
  return scanOf(x, "cumsum", { skipNaN: true }, (y) => loop(x, y));
}

/** On a random walk, as prices are. @type {(steps: Data) => Task} */
function peaks(steps) {
  let price = 0;
  const x = /** @type {Float64Array} */ (steps).map((step) => {
    price += step;
    return price;
  });
  const loop = recompile(loops.runningMaximum);
  return scanOf(x, "cummax", {}, (y) => loop(x, y));
}

/**
 * The first is the longest, and the others are spread evenly from 1 to that.
 * @param {number[]} dims of the batch
 */
export function lengthsOf([batch = 0, longest = 0]) {
  const below = randomIntegers(1);
  return Array.from({ length: batch }, (_, row) => (row ? 1 + below(longest) : longest));
}

/** @type {(rows: (Data | number[])[], input: Data, workload: ArrayWorkload, loop: Task["loop"]) => Task} */
const batchOf = (rows, input, { type, dims }, loop) => ({
  Elements: classOf(input),
  dims,
  input,
  call({ padSequences }, _, target) {
    const [call, options] = [
      /** @type {Function} */ (padSequences),
      { ...(Array.isArray(rows[0]) && { type }), ...target },
    ];
    return () => call(rows, options);
  },
  loop,
});

/** Plain arrays of ids, as a tokenizer gives them. @type {(input: Data, workload: ArrayWorkload) => Task} */
function tokens(input, workload) {
  const below = randomIntegers(2);
  const lists = lengthsOf(workload.dims).map((length) => Array.from({ length }, () => below(VOCABULARY)));
  const loop = recompile(loops.batchOfTokens);
  return batchOf(lists, input, workload, (y) => loop(lists, y));
}

/** Each has an array of its own. @type {(input: Data, workload: ArrayWorkload) => Task} */
function sequences(input, workload) {
  const { type, dims, plain } = workload;
  const rows = lengthsOf(dims).map((length, row) => {
    const start = row * Number(dims[1]);
    const data = input.slice(start, start + length);
    return plain ? plainArrayOf(data) : data;
  });
  const [loop, zero] = [recompile(loops.batchOfSequences), type === "int64" ? 0n : 0];
  return batchOf(rows, input, workload, (y) => loop(rows, zero, y));
}

/** @type {(op: Job, input: Data, workload: ArrayWorkload) => Task} */
export function jobTask(op, input, workload) {
  switch (op.kind) {
    case "groups":
      return groups(input, op.meanLength);
    case "gaps":
      return gaps(input);
    case "peaks":
      return peaks(input);
    case "tokens":
      return tokens(input, workload);
    case "sequences":
      return sequences(input, workload);
  }
}
