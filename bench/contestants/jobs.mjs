// @ts-check
// Jobs beyond a plain scan or pad. Each has an input, one call of scanpad, and the loop that the call replaces.
import { recompile } from "../compile.mjs";
import { classOf, randomIntegers } from "../data.mjs";
import * as loops from "../loops/jobs.mjs";

/** @import { Data, Job, Result, Task } from "../types.js" */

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

/** Plain arrays of ids, as a tokenizer gives them. @type {(input: Data, dims: number[]) => Task} */
function tokens(input, [batch = 0, longest = 0]) {
  const below = randomIntegers(1);
  const lists = Array.from({ length: batch }, (_, row) =>
    Array.from({ length: row ? 1 + below(longest) : longest }, () => below(VOCABULARY)),
  );
  const loop = recompile(loops.batchOfTokens);
  return {
    Elements: BigInt64Array,
    dims: [batch, longest],
    input,
    call({ padSequences }, _, target) {
      const options = { type: /** @type {const} */ ("int64"), ...target };
      return () => /** @type {Result} */ (padSequences(lists, options));
    },
    loop: (y) => loop(lists, y),
  };
}

/** @type {(op: Job, input: Data, dims: number[]) => Task} */
export function jobTask(op, input, dims) {
  switch (op.kind) {
    case "groups":
      return groups(input, op.meanLength);
    case "gaps":
      return gaps(input);
    case "peaks":
      return peaks(input);
    case "tokens":
      return tokens(input, dims);
  }
}
