// @ts-check
// Runs the measures in one host, and prints each as soon as it is done.
import { setImmediate as nextTask } from "node:timers/promises";
import { contestantsOf, timeTable } from "./report/ratios.mjs";
import { describeMachine, plainTable } from "./report/table.mjs";

/** @import { Options } from "./options.mjs" */
/** @import { HostName, HostRun, Row, Session } from "./types.js" */

/** @type {(host: HostName) => Promise<Session>} */
async function startSession(host) {
  if (host !== "node") return (await import("./hosts/browser.mjs")).startBrowser(host);
  const { measure } = await import("./measure.mjs");
  return { name: `Node ${process.versions.node}`, measure, close: async () => {} };
}

/**
 * @param {HostName} host
 * @param {Options} options
 * @param {string | undefined} baselineFolder
 * @returns {Promise<HostRun>}
 */
export async function runHost(host, { measures, check }, baselineFolder) {
  const session = await startSession(host);
  if (!check) console.log(`\n== ${session.name} on ${describeMachine()}`);
  /** @type {Row[]} */
  const rows = [];
  try {
    for (const measure of measures) {
      const contestants = contestantsOf(measure);
      const pace = check ? undefined : measure.pace;
      for (const workload of measure.workloads) {
        const outcomes = await session
          .measure({ workload, contestants, pace, baselineFolder })
          .catch((cause) => {
            throw new Error(`${host} could not set up ${workload.name}`, { cause });
          });
        rows.push({ measure: measure.title, workload: workload.name, outcomes });
        // Gives a turn to the other hosts of a check.
        await nextTask();
      }
      if (!check) console.log(`\n${plainTable(timeTable(measure, rows))}`);
    }
  } finally {
    await session.close();
  }
  return { host, engine: session.name, rows };
}
