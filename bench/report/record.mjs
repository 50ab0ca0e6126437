// @ts-check
// Writes a whole run down: the summary and a chart into docs/, and the times behind them into bench/results/.
import { readFileSync, writeFileSync } from "node:fs";
import { NO_PYTHON } from "../python/process.mjs";
import { drawChart } from "./chart.mjs";
import { CAPTIONS, LEGEND, linesOf, summaryTable, timeTable } from "./ratios.mjs";
import { describeMachine, markdownTable } from "./table.mjs";

/** @import { Options } from "../options.mjs" */
/** @import { HostRun, Measure } from "../types.js" */
/** @import { Table } from "./table.mjs" */

const PROJECT = new URL("../../", import.meta.url);

/** @param {string} path */
const read = (path) => readFileSync(new URL(path, PROJECT), "utf8");

/** @type {(path: string, paragraphs: string[]) => void} */
const write = (path, paragraphs) =>
  writeFileSync(new URL(path, PROJECT), `${paragraphs.join("\n\n").trimEnd()}\n`);

/**
 * Replaces what stands between each pair of marker comments in docs/performance.md.
 * @param {Record<string, string[]>} parts the paragraphs for each marker's name
 */
function writeManual(parts) {
  const path = "docs/performance.md";
  let text = read(path);
  for (const [name, paragraphs] of Object.entries(parts)) {
    const [open, close] = [`<!-- ${name}:start -->`, `<!-- ${name}:end -->`];
    const [start, end] = [text.indexOf(open), text.indexOf(close)];
    if (start < 0 || end < start) throw new Error(`${path} lacks ${open} and ${close}`);
    text = [text.slice(0, start) + open, ...paragraphs, text.slice(end)].join("\n\n");
  }
  write(path, [text]);
}

/** @type {(measure: Measure) => Measure} */
const withoutRace = (measure) => ({
  ...measure,
  comparisons: measure.comparisons.filter(({ rival }) => rival !== "baseline"),
});

/**
 * @param {Options} options
 * @param {HostRun[]} runs
 * @param {Table[]} figures
 */
export function writeRecord({ measures, lacksPython }, runs, figures) {
  const origin = `From \`npm run bench -- --write\` on ${describeMachine()}.`;
  for (const { host, engine, rows } of runs) {
    const tables = measures
      .map((measure) => timeTable(withoutRace(measure), rows))
      .filter((table) => table.length > 1)
      .map(markdownTable);
    write(`bench/results/${host}.md`, [`# ${engine}`, origin, LEGEND, ...tables]);
  }

  const lines = linesOf(measures, runs);
  /** @param {keyof typeof CAPTIONS} group */
  const summary = (group) => [CAPTIONS[group], markdownTable(summaryTable(group, lines, runs))];

  const plotted = lines
    .filter(({ group }) => group === "loop")
    .map(({ title, summaries }) => ({ label: title, ratios: summaries.map((each) => each?.mean) }));
  write("docs/performance.svg", [drawChart(plotted, runs)]);

  const { devDependencies } = JSON.parse(read("toolchain/peers/package.json"));
  const peers = Object.entries(devDependencies).map((peer) => peer.join(" "));
  const pins =
    read("toolchain/pictures.txt").match(/^(python|numpy|pytorch|transformers|ultralytics)=[^=\s]+/gm) ?? [];
  if (!lacksPython) peers.push(...pins.map((pin) => pin.replace("=", " ")));
  writeManual({
    loop: summary("loop"),
    library: summary("library"),
    python: lacksPython ? [NO_PYTHON] : summary("python"),
    copy: summary("copy"),
    figures: figures.map(markdownTable),
    origin: [
      `${origin}\nHosts: ${runs.map(({ engine }) => engine).join(", ")}.\nLibraries: ${peers.join(", ")}.`,
    ],
  });
}
