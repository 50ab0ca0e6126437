// @ts-check
// Runs the benchmark and prints it. `npm run bench` installs and builds, then comes here.
import { FIGURES } from "./figures.mjs";
import { parseOptions, USAGE } from "./options.mjs";
import { describeRun, writeDocument } from "./report/document.mjs";
import { liveTable, plainTable } from "./report/table.mjs";
import { figureTable, lossTable, missTable, targetTable } from "./report/targets.mjs";
import { LEGEND, timeHeader, timeRow } from "./report/times.mjs";

/** @import { Options } from "./options.mjs" */
/** @import { Engine, Figure, Row } from "./types.js" */

/** @param {Options} options */
async function startEngine({ browser }) {
  if (browser) return (await import("./hosts/browser.mjs")).startBrowser(browser);
  return (await import("./hosts/node.mjs")).startNode();
}

/**
 * Prints each row as soon as it is measured.
 * @param {Engine} engine
 * @param {Options} options
 */
async function runSections(engine, { sections, pace }) {
  /** @type {Row[]} */
  const rows = [];
  for (const { name: section, title, contestants, workloads } of sections) {
    const print = liveTable([title, ...workloads.map(({ name }) => name)]);
    for (const [index, workload] of workloads.entries()) {
      const row = { section, workload, outcomes: await engine.measure({ workload, contestants, pace }) };
      if (index === 0) console.log(`\n${print(timeHeader(title, row))}`);
      console.log(print(timeRow(row)));
      rows.push(row);
    }
  }
  return rows;
}

/** @param {Row[]} rows */
const failuresIn = (rows) =>
  rows.flatMap(({ workload, outcomes }) =>
    Object.entries(outcomes).flatMap(([column, outcome]) =>
      outcome && "failed" in outcome ? [`${column} on ${workload.name}: ${outcome.failed}`] : [],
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

  const engine = await startEngine(options);
  console.log(describeRun(engine.name));
  if (options.pace && options.sections.length) console.log(LEGEND);
  const rows = await runSections(engine, options).finally(() => engine.close());

  for (const table of [lossTable(rows), missTable(rows), targetTable(rows), figureTable(figures)]) {
    if (table.length > 1) console.log(`\n${plainTable(table)}`);
  }
  if (options.isPartial && targetTable(rows).length > 1) {
    console.log("\nThese verdicts cover only the workloads and peers that ran.");
  }

  const failures = failuresIn(rows);
  if (failures.length) {
    console.error(`\n${failures.map((failure) => `FAILED ${failure}`).join("\n")}`);
    process.exitCode = 1;
  } else if (!options.pace) {
    console.log(`\nAll contestants agree on ${rows.length} workloads.`);
  } else if (options.write) {
    writeDocument({ browser: options.browser, engine: engine.name, rows, figures });
    console.log("\nUpdated docs/performance.md.");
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
  for (const { name, workloads } of options.sections) {
    for (const workload of workloads) console.log(`${name}\t${workload.name}`);
  }
} else {
  await run(options);
}
