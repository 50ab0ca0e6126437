// @ts-check
// Runs the benchmark and prints it. `npm run bench` installs and builds, then comes here.
import { FIGURES } from "./figures.mjs";
import { parseOptions, USAGE } from "./options.mjs";
import { writeRecord } from "./report/record.mjs";
import { plainTable } from "./report/table.mjs";
import { LEGEND } from "./report/times.mjs";
import { figureTable, missTable, targetTable, unmeasuredTargets } from "./report/verdicts.mjs";
import { runHost } from "./run-host.mjs";

/** @import { Options } from "./options.mjs" */
/** @import { Figure, HostRun } from "./types.js" */

/** @param {HostRun} run */
const failuresIn = ({ host, rows }) =>
  rows.flatMap(({ workload, outcomes }) =>
    Object.entries(outcomes).flatMap(([column, outcome]) =>
      "failed" in outcome ? [`${host}: ${column} on ${workload.name}: ${outcome.failed}`] : [],
    ),
  );

/** @param {Options} options */
async function run(options) {
  // First, while this process is small: on Linux a child's peak memory starts from its parent's.
  /** @type {Figure[]} */
  const figures = [];
  for (const name of options.figures) {
    console.error(`Measuring ${name} ...`);
    figures.push(...(await FIGURES[name]()));
  }

  if (!options.check && options.plans.length) console.log(LEGEND);
  /** @type {HostRun[]} */
  const runs = [];
  // With nothing timed, the hosts can run side by side.
  if (options.check) runs.push(...(await Promise.all(options.plans.map((plan) => runHost(plan, () => {})))));
  else for (const plan of options.plans) runs.push(await runHost(plan, console.log));

  for (const table of [missTable(runs), targetTable(runs), figureTable(figures)]) {
    if (table.length > 1) console.log(`\n${plainTable(table)}`);
  }
  if (options.isPartial && targetTable(runs).length > 1) {
    console.log("\nThese verdicts cover only the workloads and peers that ran.");
  }

  const failures = [...runs.flatMap(failuresIn), ...(options.isPartial ? [] : unmeasuredTargets(runs))];
  if (failures.length) {
    console.error(`\n${failures.map((failure) => `FAILED ${failure}`).join("\n")}`);
    process.exitCode = 1;
  } else if (options.check) {
    for (const { engine, rows } of runs) console.log(`${engine}: all agree on ${rows.length} workloads.`);
  } else if (options.write) {
    writeRecord(runs, figures);
    console.log("\nUpdated bench/results/, docs/performance.md and docs/performance.svg.");
  }
}

function readOptions() {
  try {
    return parseOptions(process.argv.slice(2));
  } catch (error) {
    console.error(`${error instanceof Error ? error.message : error}\n\n${USAGE}`);
    return process.exit(2);
  }
}

const options = readOptions();
if (options.help) {
  console.log(USAGE);
} else if (options.list) {
  for (const { name, workloads } of options.plans[0]?.sections ?? []) {
    for (const workload of workloads) console.log(`${name}\t${workload.name}`);
  }
} else {
  await run(options);
}
