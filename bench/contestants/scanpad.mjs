// @ts-check
// The ways to call scanpad, and a copy inside its wasm memory to hold the resident ones against.
import { alloc, cumsum, pad } from "scanpad";
import { parseModel } from "scanpad/onnx";
import { ARRAYS, bytesOf, classOf } from "../data.mjs";
import { onnxModel } from "../onnx-model.mjs";
import { wholeJob } from "./jobs.mjs";

/** @import { DataType, TensorLike } from "scanpad" */
/** @import { Cannot, CheckedJob, Contestant, Data, Job, Result, Runner } from "../types.js" */

/** @param {Job} job */
const ordinary = ({ workload: { type, dims }, input }) => ({ type, data: input, dims });

/**
 * One axis needs no tensor around it. float16 does, to tell its bits from uint16.
 * @param {Job} job
 */
const isBare = ({ workload }) => workload.dims.length === 1 && workload.type !== "float16";

/**
 * The options are those that one would write: none that has its default value.
 * @param {Job} job
 * @param {TensorLike | Data} input
 * @param {TensorLike | Data} [out]
 * @returns {Runner | Cannot}
 */
function directCall({ workload: { op, dims } }, input, out) {
  // The overloads that tell arrays from tensors differ only in their result types.
  const x = /** @type {TensorLike} */ (input);
  const target = out && { out };
  /** @type {(scan: object) => Runner} */
  const scanWith = (scan) => {
    const options = { ...scan, ...target };
    return { run: () => /** @type {Result} */ (cumsum(x, options)) };
  };
  switch (op.kind) {
    case "pad": {
      const { pads, mode, value } = op;
      const options = { ...(mode !== "constant" && { mode }), ...(value !== 0 && { value }), ...target };
      const [first = 0, ...others] = new Set(pads.flat());
      const amounts = others.length ? pads : first;
      return { run: () => /** @type {Result} */ (pad(x, amounts, options)) };
    }
    case "scan": {
      const { kind, axis, ...flags } = op;
      return scanWith({ ...(dims.length > 1 && { axis }), ...flags });
    }
    case "integral":
      return scanWith({ axis: [0, 1], type: "uint32" });
    case "table":
      return scanWith({ axis: op.axes, includeInitial: true });
    default:
      return { cannot: "no such call" };
  }
}

/**
 * @param {Job} job
 * @param {TensorLike} x
 * @param {(type: DataType) => TensorLike} [makeOut]
 * @returns {Promise<Runner | Cannot>}
 */
async function modelCall(job, x, makeOut) {
  const bytes = await onnxModel(job);
  if ("cannot" in bytes) return bytes;
  const model = parseModel(bytes);
  const [[input], [output]] = [model.inputs, model.outputs];
  if (!input || !output?.type) throw new Error("the model has no input, or no output of a known type");
  const feeds = { [input.name]: x };
  const options = makeOut && { out: { [output.name]: makeOut(output.type) } };
  return {
    run: () => /** @type {Result} */ (model.run(feeds, options)[output.name]),
    release: () => model.dispose(),
  };
}

/** @param {Job} job */
const resultType = ({ workload: { type, op } }) => (op.kind === "integral" ? "uint32" : type);

/**
 * Sets up a call on resident tensors, and frees them with it.
 * @param {CheckedJob} job
 * @param {(x: TensorLike, makeOut: (type: DataType) => TensorLike) => ReturnType<Contestant>} prepare
 */
async function onResidentTensors(job, prepare) {
  const x = alloc(job.workload.type, job.workload.dims);
  bytesOf(x.data).set(bytesOf(job.input));
  /** @type {{ dispose(): void }[]} */
  const tensors = [x];
  const free = () => {
    for (const tensor of tensors) tensor.dispose();
  };
  const runner = await prepare(x, (type) => {
    const out = alloc(/** @type {keyof typeof ARRAYS} */ (type), job.expected.dims);
    tensors.push(out);
    return out;
  });
  if ("cannot" in runner) {
    free();
    return runner;
  }
  return {
    run: runner.run,
    release() {
      runner.release?.();
      free();
    },
  };
}

/** @type {Contestant} */
export const direct = (job) =>
  wholeJob(job)?.call(true) ?? directCall(job, isBare(job) ? job.input : ordinary(job));

/** @type {Contestant} */
export const model = (job) => modelCall(job, ordinary(job));

/** @type {Contestant} */
export function withOut(job) {
  const whole = wholeJob(job);
  if (whole) return whole.call(false);
  const type = resultType(job);
  const data = new ARRAYS[type](job.expected.data.length);
  if (isBare(job)) return directCall(job, job.input, data);
  return directCall(job, ordinary(job), { type, data, dims: job.expected.dims });
}

/** @type {Contestant} */
export const resident = (job) =>
  onResidentTensors(job, (x, makeOut) => directCall(job, x, makeOut(resultType(job))));

/** @type {Contestant} */
export const residentModel = (job) => onResidentTensors(job, (x, makeOut) => modelCall(job, x, makeOut));

/** @type {Contestant} */
export function copyWithin({ expected }) {
  const { byteLength, length } = expected.data;
  const Elements = classOf(expected.data);
  const both = alloc("uint8", [2, byteLength]);
  both.data.set(bytesOf(expected.data));
  return {
    run() {
      const { buffer, byteOffset } = both.data.copyWithin(byteLength, 0, byteLength);
      return { data: new Elements(buffer, byteOffset + byteLength, length), dims: expected.dims };
    },
    release: () => both.dispose(),
  };
}
