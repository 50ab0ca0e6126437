// @ts-check
// Runs the measures in one host, and prints each as soon as it is done.
import { setImmediate as nextTask } from "node:timers/promises";
import { stopPython } from "./python/process.mjs";
import { contestantsOf, failuresOf, timeTable } from "./report/ratios.mjs";
import { describeMachine, plainTable } from "./report/table.mjs";
import { savedRows, saveRows } from "./saved.mjs";

/** @import { Options } from "./options.mjs" */
/** @import { HostName, HostRun, Outcomes, Request, Session } from "./types.js" */

/** @type {(host: HostName) => Promise<Session>} */
async function startSession(host) {
  if (host !== "node") return (await import("./hosts/browser.mjs")).startBrowser(host);
  const { measure } = await import("./measure.mjs");
  return { name: `Node ${process.versions.node}`, measure, close: async () => stopPython() };
}

/**
 * A workload that cannot be set up fails the run, but the others are still measured.
 * @type {(session: Session, request: Request) => Promise<Outcomes>}
 */
const outcomesOf = (session, request) =>
  session
    .measure(request)
    .catch((error) => ({ scanpad: { failed: `could not be set up or timed: ${error}` } }));

/**
 * @param {HostName} host
 * @param {Options} options
 * @param {string | undefined} baselineFolder
 * @returns {Promise<HostRun>}
 */
export async function runHost(host, { measures, check, write, resume }, baselineFolder) {
  const session = await startSession(host);
  if (!check) console.log(`\n== ${session.name} on ${describeMachine()}`);
  const earlier = resume ? savedRows(host).filter((row) => !failuresOf(row).length) : [];
  /** @type {HostRun} */
  const run = { host, engine: session.name, rows: [] };
  try {
    for (const measure of measures.filter(({ hosts }) => hosts?.includes(host) ?? true)) {
      const request = {
        contestants: contestantsOf(measure),
        pace: check ? undefined : measure.pace,
        baselineFolder,
      };
      for (const workload of measure.workloads) {
        const saved = earlier.find((row) => row.measure === measure.title && row.workload === workload.name);
        run.rows.push(
          saved ?? {
            measure: measure.title,
            workload: workload.name,
            outcomes: await outcomesOf(session, { ...request, workload }),
          },
        );
        // Gives a turn to the other hosts of a check.
        await nextTask();
      }
      if (write) saveRows(host, [...new Set([...earlier, ...run.rows])]);
      if (!check) console.log(`\n${plainTable(timeTable(measure, run.rows))}`);
    }
  } finally {
    await session.close();
  }
  return run;
}
