// @ts-check
// The contestants on a picture. Those of ../pictures/ are checked against padImage as they are set up.
import { assertSame } from "../data.mjs";
import { preparePictureRunners, scanpadCall } from "../pictures/contestants.mjs";
import { frameOf } from "../pictures/workloads.mjs";

/** @import { PictureWorkload } from "../pictures/workloads.mjs" */
/** @import { Entries, Library } from "../types.js" */

/**
 * @param {PictureWorkload} workload
 * @param {Library} library
 * @param {Library | undefined} baseline
 * @returns {Promise<Entries>}
 */
export async function pictureEntries(workload, library, baseline) {
  const runners = Object.entries(await preparePictureRunners(workload));
  const entries = Object.fromEntries(runners.map(([name, runner]) => [name, () => runner]));
  // A commit from before padImage has nothing to race.
  if (!baseline?.padImage) return entries;

  const frame = frameOf(workload);
  /** @param {Library} build */
  function callOf({ padImage }) {
    const out = new Float32Array(3 * workload.side ** 2);
    const call = scanpadCall({ workload, out }, padImage);
    return () => ({ data: out, dims: call(frame).dims });
  }
  const run = callOf(baseline);
  return { ...entries, baseline: () => ({ run, check: () => assertSame(run(), callOf(library)()) }) };
}
