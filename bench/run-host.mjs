// @ts-check
// Runs one host's part of the benchmark, and prints each row as soon as it is measured.
import { setImmediate as nextTask } from "node:timers/promises";
import { describeMachine, liveTable } from "./report/table.mjs";
import { timeHeader, timeRow } from "./report/times.mjs";

/** @import { Plan } from "./options.mjs" */
/** @import { HostName, HostRun, Row } from "./types.js" */

/** As wide as the name of an exported model and its shape. */
const EXPORTED_NAME = " ".repeat(56);

/** @param {HostName} host */
async function startEngine(host) {
  if (host === "node") return (await import("./hosts/node.mjs")).startNode();
  return (await import("./hosts/browser.mjs")).startBrowser(host);
}

/**
 * Gives a function that adds a row of one section to `rows`, and prints it.
 * @param {Row[]} rows
 * @param {string[]} names
 * @param {(line: string) => void} print
 */
function collector(rows, names, print) {
  const format = liveTable(names);
  return (/** @type {Row} */ row) => {
    if (rows.at(-1)?.section !== row.section) print(`\n${format(timeHeader(row))}`);
    print(format(timeRow(row)));
    rows.push(row);
  };
}

/**
 * @param {Exclude<Plan["exported"], false>} request
 * @param {(row: Row) => void} add
 */
async function runExported(request, add) {
  const { measureModels } = await import("./models/suite.mjs");
  await measureModels({
    ...request,
    onRow: ({ name, shape, dims, ours, peer }) =>
      add({
        section: "exported",
        title: "Every exported model",
        workload: { name: `${name} ${shape} [${dims}]`, dims },
        outcomes: { model: ours ?? { checked: true }, "ort-web": peer ?? { checked: true } },
      }),
  });
}

/**
 * @param {Plan} plan
 * @param {(line: string) => void} print
 * @returns {Promise<HostRun>}
 */
export async function runHost({ host, sections, exported }, print) {
  const engine = await startEngine(host);
  print(`\n== ${engine.name} on ${describeMachine()}`);
  /** @type {Row[]} */
  const rows = [];
  try {
    for (const { name: section, title, contestants, workloads, pace } of sections) {
      const add = collector(rows, [title, ...workloads.map(({ name }) => name)], print);
      for (const workload of workloads) {
        add({ section, title, workload, outcomes: await engine.measure({ workload, contestants, pace }) });
        // Gives a turn to the other hosts of a check.
        await nextTask();
      }
    }
    if (exported) await runExported(exported, collector(rows, [EXPORTED_NAME], print));
  } finally {
    await engine.close();
  }
  return { host, engine: engine.name, rows };
}
