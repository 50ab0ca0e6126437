// @ts-check
// Sets up, checks and times the contestants on one workload. Runs in Node and in a page.
import * as direct from "scanpad";
import * as onnx from "scanpad/onnx";
import { arrayEntries } from "./contestants/arrays.mjs";
import { modelEntries } from "./contestants/models.mjs";
import { pictureEntries } from "./contestants/pictures.mjs";
import { mapEntries } from "./pictures/maps.mjs";
import { timeInterleaved } from "./timing.mjs";
import { useOtherTypesAndOptions } from "./variety.mjs";

/** @import { ContestantName, Entries, Library, Outcomes, Request, Runner } from "./types.js" */

/**
 * @param {string | undefined} baselineFolder
 * @returns {Promise<[Library, Library | undefined]>}
 */
async function loadBuilds(baselineFolder) {
  const load = (/** @type {string} */ file) =>
    import(new URL(`../${baselineFolder}/${file}`, import.meta.url).href);
  const library = { ...direct, ...onnx };
  const baseline = baselineFolder && { ...(await load("index.js")), ...(await load("onnx.js")) };
  for (const build of [library, baseline]) if (build) useOtherTypesAndOptions(build);
  return [library, baseline];
}

/** @type {ReturnType<typeof loadBuilds> | undefined} */
let builds;

/**
 * @param {Request} request
 * @returns {Promise<Entries>}
 */
async function entriesOf({ workload, baselineFolder }) {
  builds ??= loadBuilds(baselineFolder);
  const [library, baseline] = await builds;
  // Imported late, since a page cannot load it.
  if ("ported" in workload)
    return (await import("./python/contestants.mjs")).pythonEntries(workload, library);
  if ("op" in workload) return arrayEntries(workload, library, baseline);
  if ("file" in workload || "opType" in workload) return modelEntries(workload, library, baseline);
  if ("cells" in workload) return mapEntries(workload, library, baseline);
  return pictureEntries(workload, library, baseline);
}

/**
 * A contestant that does not suit this host has no outcome.
 * @param {Request} request
 */
export async function measure(request) {
  const entries = await entriesOf(request);
  /** @type {Outcomes} */
  const outcomes = {};
  /** @type {Map<ContestantName, Runner>} */
  const runners = new Map();

  /** @type {(name: ContestantName, step: () => Promise<unknown>) => Promise<unknown>} */
  const attempt = (name, step) =>
    step().catch((error) => {
      outcomes[name] = { failed: String(error) };
    });

  for (const name of request.contestants) {
    await attempt(name, async () => {
      const runner = await entries[name]?.();
      if (!runner) return;
      runners.set(name, runner);
      await runner.check?.();
      outcomes[name] = { checked: true };
    });
  }

  if (request.pace) {
    const correct = [...runners].filter(([name]) => "checked" in (outcomes[name] ?? {}));
    const timings = await timeInterleaved(
      correct.map(([, runner]) => runner),
      request.pace,
    );
    for (const [index, [name, runner]] of correct.entries()) {
      outcomes[name] = timings[index];
      // Checked again, as a warm call may take another path than the first.
      await attempt(name, async () => runner.check?.());
    }
  }
  for (const runner of runners.values()) await runner.release?.();
  return outcomes;
}
