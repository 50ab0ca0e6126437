// @ts-check
// What one can do with no library: a loop written for the job, and a copy, which sets the floor.
import { compile } from "../compile.mjs";
import { classOf, countOf } from "../data.mjs";
import { HALF_VALUES, NativeFloat16Array, toHalf } from "../loops/float16.mjs";
import { paddedDims, padSource } from "../loops/pad.mjs";
import { integralSource, scanSource } from "../loops/scan.mjs";

/** @import { Cannot, Contestant, Data, Job, Runner, Workload } from "../types.js" */

/**
 * @param {Workload} workload
 * @param {boolean} fresh whether each call allocates its result
 */
function loopFor(workload, fresh) {
  const { op, dims } = workload;
  if (op.kind === "model") return undefined;
  if (op.kind === "integral") return { source: integralSource(dims), dims };
  if (op.kind === "scan") return { source: scanSource({ ...workload, op }), dims };
  return { source: padSource({ ...workload, op }, fresh), dims: paddedDims({ ...workload, op }) };
}

/**
 * @param {Job} job
 * @param {boolean} fresh
 * @returns {Runner | Cannot}
 */
function prepareLoop({ workload, input }, fresh) {
  const loop = loopFor(workload, fresh);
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
  const out = new Elements(count);
  return { run: () => ({ data: write(x, out), dims: loop.dims }) };
}

/** @param {Job} job */
export const loop = (job) => prepareLoop(job, true);

/** @param {Job} job */
export const loopWithOut = (job) => prepareLoop(job, false);

/** @type {Contestant} */
export const copy = ({ expected }) => ({ run: () => ({ data: expected.data.slice(), dims: expected.dims }) });
