// @ts-check
// Sets up, checks and times the contestants on one workload. Runs in Node and in a page.
import { wholeJob } from "./contestants/jobs.mjs";
import { onnxruntimeNode, onnxruntimeWeb } from "./contestants/onnxruntime.mjs";
import { copy, copyWithOut, elementLoop, loop, loopWithOut, setLoop } from "./contestants/plain.mjs";
import { copyWithin, direct, model, resident, residentModel, withOut } from "./contestants/scanpad.mjs";
import { tfjs } from "./contestants/tfjs.mjs";
import { assertSame, bytesOf, randomData } from "./data.mjs";
import { timeInterleaved } from "./timing.mjs";
import { useOtherTypesAndOptions } from "./variety.mjs";

/** @import { CheckedJob, Column, Contestant, ContestantName, Expected, Host } from "./types.js" */
/** @import { Outcomes, Request, Runner, Workload } from "./types.js" */

/** @type {Record<ContestantName, Contestant>} */
const CONTESTANTS = {
  direct,
  model,
  out: withOut,
  resident,
  "model-resident": residentModel,
  "ort-web": onnxruntimeWeb,
  "ort-node": onnxruntimeNode,
  tfjs,
  loop,
  "loop-out": loopWithOut,
  "elements-out": elementLoop,
  "set-out": setLoop,
  copy,
  "copy-out": copyWithOut,
  "copy-within": copyWithin,
};

/** @param {Runner} runner */
async function resultOf(runner) {
  const result = await runner.run();
  return "dims" in result ? result : { data: result, dims: [result.length] };
}

/**
 * So that a reused array cannot pass a check on what an earlier call wrote.
 * @param {Runner} runner
 */
const spoil = async (runner) => bytesOf((await resultOf(runner)).data).fill(0xa5);

let hasSeenVariety = false;

/**
 * The input and the right answer, which is the plain loop's, or onnxruntime-web's for a whole model.
 * @param {Host} host
 * @param {Workload} workload
 * @returns {Promise<CheckedJob>}
 */
async function createJob(host, workload) {
  const job = { host, workload, input: randomData(workload.type, workload.dims) };
  const reference = await (workload.op.kind === "model" ? onnxruntimeWeb : loop)(job);
  if ("cannot" in reference) throw new Error(`${workload.name} has no reference: ${reference.cannot}`);
  const { data, dims } = await resultOf(reference);
  await reference.release?.();
  return { ...job, expected: { data, dims, tolerance: wholeJob(job)?.tolerance } };
}

/**
 * @param {Host} host
 * @param {Request} request
 */
export async function measure(host, { workload, contestants, pace }) {
  if (pace && !hasSeenVariety) useOtherTypesAndOptions();
  hasSeenVariety = true;

  /** @type {Outcomes} */
  const outcomes = {};
  /** @type {{ column: Column, runner: Runner, expected: Expected }[]} */
  const entries = [];

  /** @type {(column: Column, step: () => Promise<void>) => Promise<void>} */
  const attempt = (column, step) =>
    step().catch((error) => {
      outcomes[column] = { failed: String(error) };
    });

  /** @type {(dims: number[], suffix: "" | " x10") => Promise<void>} */
  async function enter(dims, suffix) {
    const job = await createJob(host, { ...workload, dims });
    for (const name of contestants) {
      const column = /** @type {const} */ (`${name}${suffix}`);
      await attempt(column, async () => {
        const runner = await CONTESTANTS[name](job);
        outcomes[column] = "cannot" in runner ? runner : { checked: true };
        if ("cannot" in runner) return;
        entries.push({ column, runner, expected: job.expected });
        assertSame(await resultOf(runner), job.expected);
      });
    }
  }

  await enter(workload.dims, "");
  if (workload.tenfoldDims) await enter(workload.tenfoldDims, " x10");

  if (pace) {
    const correct = entries.filter(({ column }) => "checked" in (outcomes[column] ?? {}));
    const calls = correct.map(({ runner }) => runner.run);
    const timings = await timeInterleaved(calls, pace);
    for (const [index, { column, runner, expected }] of correct.entries()) {
      outcomes[column] = timings[index];
      // Checked again, as a warm call may take another path than the first.
      await attempt(column, async () => {
        await spoil(runner);
        assertSame(await resultOf(runner), expected);
      });
    }
  }
  for (const { runner } of entries) await runner.release?.();
  return outcomes;
}
