// @ts-check
// Whole jobs: for each, its input, the one call of scanpad, and the loop that the call replaces.
import * as scanpad from "scanpad";
import { recompile } from "../compile.mjs";
import { classOf, countOf, randomIntegers } from "../data.mjs";
import * as loops from "../loops/jobs.mjs";

/** @import { Data, Job, Letterbox, Result, Runner } from "../types.js" */

/**
 * @typedef {object} Ways
 * @property {new (length: number) => Data} Elements the class of the result
 * @property {number[]} dims the result's
 * @property {(target: { out?: Data }) => () => unknown} call
 * @property {(y: Data) => void} loop
 * @property {number} [tolerance]
 */

const VOCABULARY = 50_000;
/** One element in this many is missing. */
const GAP_SPACING = 50;

/** @type {(job: Job, op: Letterbox) => Ways} */
function letterbox({ workload, input }, { size, mean, std }) {
  const [height = 0, width = 0] = workload.dims;
  const image = { data: new Uint8ClampedArray(input.buffer), width, height };
  const [scale, value] = [1 / 255, 114 / 255];
  const gains = [0, 1, 2].map((channel) => scale / (std?.[channel] ?? 1));
  const biases = [0, 1, 2].map((channel) => -(mean?.[channel] ?? 0) / (std?.[channel] ?? 1));
  const layout = /** @type {const} */ ({ align: "center", format: "rgb", layout: "nchw", type: "float32" });
  const numbers = {
    size: { height: size[0], width: size[1] },
    scale,
    value,
    ...(mean && std && { mean, std }),
  };
  const loop = recompile(loops.letterbox);
  return {
    Elements: Float32Array,
    dims: [1, 3, ...size],
    call(target) {
      const options = { ...layout, ...numbers, ...target };
      return () => scanpad.padImage(image, options);
    },
    loop: (y) => loop(image, size, gains, biases, value, y),
    // The loop rounds once, from float64.
    tolerance: 1e-6,
  };
}

/** @type {(x: Data, options: object, scan: Function, loop: Ways["loop"]) => Ways} */
const scanOf = (x, options, scan, loop) => ({
  Elements: classOf(x),
  dims: [x.length],
  call(target) {
    const all = { ...options, ...target };
    return () => scan(x, all);
  },
  loop,
});

/** Lengths are spread evenly from 1 to twice the mean. @type {(x: Data, meanLength: number) => Ways} */
function groups(x, meanLength) {
  const below = randomIntegers(1);
  const starts = [];
  for (let start = 0; start < x.length; start += 1 + below(2 * meanLength - 1)) starts.push(start);
  const offsets = Int32Array.from([...starts, x.length]);
  const loop = recompile(loops.groupedSums);
  return scanOf(x, { offsets }, scanpad.cumsum, (y) => loop(x, offsets, y));
}

/** @type {(input: Data) => Ways} */
function gaps(input) {
  const below = randomIntegers(1);
  const x = /** @type {Float64Array} */ (input).map((value) => (below(GAP_SPACING) ? value : Number.NaN));
  const loop = recompile(loops.sumsOverGaps);
  return scanOf(x, { skipNaN: true }, scanpad.cumsum, (y) => loop(x, y));
}

/** On a random walk, as prices are. @type {(steps: Data) => Ways} */
function peaks(steps) {
  let price = 0;
  const x = /** @type {Float64Array} */ (steps).map((step) => {
    price += step;
    return price;
  });
  const loop = recompile(loops.runningMaximum);
  return scanOf(x, {}, scanpad.cummax, (y) => loop(x, y));
}

/** Plain arrays of ids, as a tokenizer gives them. @type {(dims: number[]) => Ways} */
function tokens([batch = 0, longest = 0]) {
  const below = randomIntegers(1);
  const lists = Array.from({ length: batch }, (_, row) =>
    Array.from({ length: row ? 1 + below(longest) : longest }, () => below(VOCABULARY)),
  );
  const loop = recompile(loops.batchOfTokens);
  return {
    Elements: BigInt64Array,
    dims: [batch, longest],
    call(target) {
      const options = { type: /** @type {const} */ ("int64"), ...target };
      return () => scanpad.padSequences(lists, options);
    },
    loop: (y) => loop(lists, y),
  };
}

/** @param {Job} job */
function waysOf(job) {
  const { op, dims } = job.workload;
  if (op.kind === "letterbox") return letterbox(job, op);
  if (op.kind === "groups") return groups(job.input, op.meanLength);
  if (op.kind === "gaps") return gaps(job.input);
  if (op.kind === "peaks") return peaks(job.input);
  return op.kind === "tokens" ? tokens(dims) : undefined;
}

/**
 * The two contestants of a whole job, or undefined for any other workload. A `fresh` one allocates its result.
 * @param {Job} job
 */
export function wholeJob(job) {
  const ways = waysOf(job);
  if (!ways) return undefined;
  const { Elements, dims, call, loop, tolerance } = ways;
  const allocate = () => new Elements(countOf(dims));
  return {
    tolerance,
    /** @type {(fresh: boolean) => Runner} */
    call: (fresh) => ({ run: /** @type {() => Result} */ (call(fresh ? {} : { out: allocate() })) }),
    /** @type {(fresh: boolean) => Runner} */
    loop(fresh) {
      const out = fresh ? undefined : allocate();
      return {
        run() {
          const data = out ?? allocate();
          loop(data);
          return { data, dims };
        },
      };
    },
  };
}
