// @ts-check
// Runs the benchmark and prints it. `npm run bench` installs and builds, then comes here.
import { buildBaseline } from "./baseline.mjs";
import { FIGURES } from "./figures.mjs";
import { parseOptions, USAGE } from "./options.mjs";
import { ensurePython, NO_PYTHON } from "./python/process.mjs";
import { CAPTIONS, failuresOf, LEGEND, linesOf, summaryTable } from "./report/ratios.mjs";
import { writeRecord } from "./report/record.mjs";
import { plainTable } from "./report/table.mjs";
import { runHost } from "./run-host.mjs";
import { deleteSavedRows } from "./saved.mjs";

/** @import { Options } from "./options.mjs" */
/** @import { HostRun } from "./types.js" */

/** @type {(options: Options, runs: HostRun[]) => void} */
function printSummary({ measures }, runs) {
  const lines = linesOf(measures, runs);
  for (const [group, caption] of Object.entries(CAPTIONS)) {
    const table = summaryTable(/** @type {keyof typeof CAPTIONS} */ (group), lines, runs);
    if (table.length > 1) console.log(`\n${caption}\n${plainTable(table)}`);
  }
}

/** @param {Options} options */
async function run(options) {
  const baselineFolder = options.commit && buildBaseline(options.commit);
  if (options.usesPython) ensurePython();
  if (options.lacksPython) console.log(`${NO_PYTHON}\n`);
  if (options.write && !options.resume) deleteSavedRows();
  // First, while this process is small: on Linux a child's peak memory starts from its parent's.
  const figures = [];
  for (const name of options.figures) figures.push(await FIGURES[name]());
  for (const table of figures) console.log(`${plainTable(table)}\n`);

  /** @type {HostRun[]} */
  const runs = [];
  if (options.check) {
    // With nothing timed, the hosts can run side by side.
    runs.push(...(await Promise.all(options.hosts.map((host) => runHost(host, options, baselineFolder)))));
  } else if (options.hosts.length) {
    console.log(LEGEND);
    for (const host of options.hosts) runs.push(await runHost(host, options, baselineFolder));
    printSummary(options, runs);
  }

  const failures = runs.flatMap(({ host, rows }) =>
    rows.flatMap(failuresOf).map((failure) => `FAILED ${host}: ${failure}`),
  );
  if (failures.length) {
    console.error(`\n${failures.join("\n")}`);
    if (options.write) console.error("Nothing was recorded. Add --resume to time only what failed.");
    process.exitCode = 1;
  } else if (options.check) {
    for (const { engine, rows } of runs) console.log(`${engine}: all agree on ${rows.length} workloads.`);
  } else if (options.write) {
    writeRecord(options, runs, figures);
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
  for (const { title, workloads } of options.measures) {
    for (const { name } of workloads) console.log(`${title}\t${name}`);
  }
} else {
  await run(options);
}
