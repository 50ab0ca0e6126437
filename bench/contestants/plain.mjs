// @ts-check
// What one can do with no library: a loop written for the job, and a copy, which sets the floor.
import { compile } from "../compile.mjs";
import { bytesOf, classOf, countOf } from "../data.mjs";
import { HALF_VALUES, NativeFloat16Array, toHalf } from "../loops/float16.mjs";
import { paddedDims, padSource } from "../loops/pad.mjs";
import { integralSource, scanSource, summedTableLoop } from "../loops/scan.mjs";
import { wholeJob } from "./jobs.mjs";

/** @import { Cannot, Contestant, Data, Job, Runner, Workload } from "../types.js" */
/** @typedef {Parameters<typeof padSource>[2]} Style */

/**
 * @param {Workload} workload
 * @param {boolean} fresh whether each call allocates its result
 * @param {Style} style
 */
function loopFor(workload, fresh, style) {
  const { op, dims } = workload;
  if (op.kind === "integral") return { source: integralSource(dims), dims };
  if (op.kind === "scan") return { source: scanSource({ ...workload, op }), dims };
  if (op.kind === "table") return summedTableLoop({ ...workload, op });
  if (op.kind !== "pad") return undefined;
  return { source: padSource({ ...workload, op }, fresh, style), dims: paddedDims({ ...workload, op }) };
}

/**
 * @param {Job} job
 * @param {boolean} fresh
 * @param {Style} [style]
 * @returns {Runner | Cannot}
 */
function prepareLoop(job, fresh, style = "mixed") {
  const whole = wholeJob(job);
  if (whole) return whole.loop(fresh);
  const { workload, input } = job;
  const loop = loopFor(workload, fresh, style);
  if (!loop) return { cannot: "no models" };
  const isHalfScan = workload.type === "float16" && workload.op.kind === "scan";
  const buffer = /** @type {ArrayBuffer} */ (input.buffer);
  const x = isHalfScan && NativeFloat16Array ? new NativeFloat16Array(buffer) : input;
  const Elements = workload.op.kind === "integral" ? Uint32Array : classOf(x);
  const count = countOf(loop.dims);
  /** @type {(table: Data, round: typeof toHalf) => (x: Data, y: Data) => Data} */
  const withHelpers = compile("HALF_VALUES, toHalf", `return (x, y) => { ${loop.source}\nreturn y; };`);
  const write = withHelpers(HALF_VALUES, toHalf);
  if (fresh) return { run: () => ({ data: write(x, new Elements(count)), dims: loop.dims }) };
  const result = { data: new Elements(count), dims: loop.dims };
  return {
    run() {
      write(x, result.data);
      return result;
    },
  };
}

/** @param {Job} job */
export const loop = (job) => prepareLoop(job, true);

/** @param {Job} job */
export const loopWithOut = (job) => prepareLoop(job, false);

/** @param {Job} job */
export const elementLoop = (job) => prepareLoop(job, false, "elements");

/** @param {Job} job */
export const setLoop = (job) => prepareLoop(job, false, "set");

/** @type {Contestant} */
export const copy = ({ expected }) => ({ run: () => ({ data: expected.data.slice(), dims: expected.dims }) });

/** @type {Contestant} */
export function copyWithOut({ expected }) {
  const result = { data: expected.data.slice(), dims: expected.dims };
  const [from, to] = [bytesOf(expected.data), bytesOf(result.data)];
  return {
    run() {
      to.set(from);
      return result;
    },
  };
}
