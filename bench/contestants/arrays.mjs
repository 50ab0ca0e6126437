// @ts-check
// The contestants on typed arrays: scanpad, a loop written for the workload, and a plain copy of the result.
import { compile } from "../compile.mjs";
import {
  ARRAYS,
  assertSame,
  bytesOf,
  classOf,
  countOf,
  factors,
  plainArrayOf,
  randomData,
} from "../data.mjs";
import { HALF_VALUES, NativeFloat16Array, toHalf } from "../loops/float16.mjs";
import { paddedDims, padSource } from "../loops/pad.mjs";
import { integralSource, scanSource, summedTableLoop } from "../loops/scan.mjs";
import { jobTask } from "./jobs.mjs";

/** @import { ArrayWorkload, Data, Library, Result, Runner, ScanName, Task } from "../types.js" */

/** @param {ArrayWorkload} workload */
const resultTypeOf = ({ type, op }) => (op.kind === "integral" ? "uint32" : type);

/** @param {ArrayWorkload} workload */
export const inputOf = ({ type, dims, op }) =>
  randomData(type, dims, op.kind === "scan" && op.name === "cumprod" ? factors(type) : undefined);

/** @type {(workload: ArrayWorkload, input: Data) => Data | number[]} */
const given = ({ plain }, input) => (plain ? plainArrayOf(input) : input);

/**
 * The options are those that one would write: none has its default value.
 * @param {ArrayWorkload} workload
 * @returns {Task}
 */
function taskOf(workload) {
  const { type, dims, op } = workload;
  const input = inputOf(workload);

  /** @type {(name: ScanName | "pad", args: unknown[], options: object, loop: { source: string, dims: number[] }) => Task} */
  function task(name, args, options, loop) {
    // The loop of a float16 scan reads and writes a Float16Array, where the engine has one.
    const Halves = type === "float16" && op.kind === "scan" && NativeFloat16Array;
    const x = Halves ? new Halves(/** @type {ArrayBuffer} */ (input.buffer)) : given(workload, input);
    /** @type {(table: Data, round: typeof toHalf) => (x: Data | number[], y: Data) => void} */
    const withHelpers = compile("HALF_VALUES, toHalf", `return (x, y) => { ${loop.source} };`);
    const write = withHelpers(HALF_VALUES, toHalf);
    return {
      Elements: Halves || ARRAYS[resultTypeOf(workload)],
      dims: loop.dims,
      input,
      call(library, tensor, target) {
        const [call, all, [amounts]] = [
          /** @type {Function} */ (library[name]),
          { ...options, ...target },
          args,
        ];
        return args.length ? () => call(tensor, amounts, all) : () => call(tensor, all);
      },
      loop: (y) => write(x, y),
    };
  }

  switch (op.kind) {
    case "pad": {
      const { pads, mode, value } = op;
      const [first, ...others] = new Set(pads.flat());
      const options = { ...(mode !== "constant" && { mode }), ...(value !== 0 && { value }) };
      const source = padSource({ ...workload, op }, workload.result === "new");
      return task("pad", [others.length ? pads : first], options, {
        source,
        dims: paddedDims({ ...workload, op }),
      });
    }
    case "scan": {
      const { kind, name, axis, ...flags } = op;
      const source = scanSource({ ...workload, op });
      return task(name, [], { ...(dims.length > 1 && { axis }), ...flags }, { source, dims });
    }
    case "integral":
      return task("cumsum", [], { axis: [0, 1], type: "uint32" }, { source: integralSource(dims), dims });
    case "table":
      return task(
        "cumsum",
        [],
        { axis: op.axes, includeInitial: true },
        summedTableLoop({ ...workload, op }),
      );
    default:
      return jobTask(op, input, workload);
  }
}

/**
 * @param {ArrayWorkload} workload
 * @param {Library} library
 * @param {Library | undefined} baseline
 */
export function arrayEntries(workload, library, baseline) {
  const task = taskOf(workload);
  const { Elements, dims, input } = task;
  const count = countOf(dims);
  const expected = { data: new Elements(count), dims };
  task.loop(expected.data);

  /** @type {(run: () => Data | Result, release?: () => void) => Runner} */
  function checked(run, release = () => {}) {
    const runOnce = () => {
      const result = run();
      return "dims" in result ? result : { data: result, dims };
    };
    const check = () => {
      // Otherwise a reused array could pass on what an earlier call wrote.
      bytesOf(runOnce().data).fill(0xa5);
      assertSame(runOnce(), expected);
    };
    return { run, check, release };
  }

  /** @param {Library} build */
  function scanpadRunner(build) {
    const type = resultTypeOf(workload);
    if (workload.result === "resident") {
      const [x, out] = [build.alloc(workload.type, workload.dims), build.alloc(type, dims)];
      bytesOf(x.data).set(bytesOf(input));
      return checked(task.call(build, x, { out }), () => {
        x.dispose();
        out.dispose();
      });
    }
    // One axis needs no tensor around it. float16 does, to tell its bits from uint16.
    /** @type {<T>(tensor: { type: string, data: T, dims: number[] }) => T | { data: T, dims: number[] }} */
    const simplest = (tensor) => (dims.length === 1 && type !== "float16" ? tensor.data : tensor);
    const x = simplest({ type: workload.type, data: given(workload, input), dims: workload.dims });
    if (workload.result === "new") return checked(task.call(build, x, {}));
    return checked(task.call(build, x, { out: simplest({ type, data: new ARRAYS[type](count), dims }) }));
  }

  function loop() {
    const reused = workload.result === "new" ? undefined : new Elements(count);
    return checked(() => {
      const y = reused ?? new Elements(count);
      task.loop(y);
      return y;
    });
  }

  function copy() {
    const from = bytesOf(expected.data);
    if (workload.result === "new") return checked(() => expected.data.slice());
    if (workload.result === "resident") {
      const both = library.alloc("uint8", [2, from.length]);
      both.data.set(from);
      const run = () => {
        const { buffer, byteOffset } = both.data.copyWithin(from.length, 0, from.length);
        return new (classOf(expected.data))(buffer, byteOffset + from.length, count);
      };
      return checked(run, () => both.dispose());
    }
    const y = new Elements(count);
    const to = bytesOf(y);
    return checked(() => {
      to.set(from);
      return y;
    });
  }

  return {
    scanpad: () => scanpadRunner(library),
    ...(baseline && { baseline: () => scanpadRunner(baseline) }),
    loop,
    copy,
  };
}
