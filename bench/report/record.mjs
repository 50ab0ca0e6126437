// @ts-check
// Writes a whole run down: every table into bench/results/, and a summary and a chart into docs/.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { drawChart } from "./chart.mjs";
import { chartLines, runtimeTable } from "./summary.mjs";
import { describeMachine, markdownTable } from "./table.mjs";
import { LEGEND, timeHeader, timeRow } from "./times.mjs";
import { figureTable, missTable, targetTable } from "./verdicts.mjs";

/** @import { Figure, HostRun } from "../types.js" */

const PROJECT = new URL("../../", import.meta.url);
const PEER_PACKAGES = ["onnxruntime-web", "onnxruntime-node", "@tensorflow/tfjs-backend-wasm"];
const COMMAND = "`npm run bench -- --write`";

/** @param {string} path */
const read = (path) => readFileSync(new URL(path, PROJECT), "utf8");

/** @type {(path: string, paragraphs: string[]) => void} */
const write = (path, paragraphs) =>
  writeFileSync(new URL(path, PROJECT), `${paragraphs.join("\n\n").trimEnd()}\n`);

/** @param {HostRun[]} runs */
function origin(runs) {
  const { devDependencies } = JSON.parse(read("toolchain/peers/package.json"));
  const peers = PEER_PACKAGES.map((name) => `${name} ${devDependencies[name]}`);
  const engines = runs.map(({ engine }) => engine);
  return `From ${COMMAND} on ${describeMachine()}:\n${engines.join(", ")};\n${peers.join(", ")}.`;
}

/** @param {HostRun} run */
function timeTables({ rows }) {
  const firsts = rows.filter((row, index) => row.section !== rows[index - 1]?.section);
  return firsts.flatMap((first) => {
    const lines = rows.filter(({ section }) => section === first.section).map(timeRow);
    return [`## ${first.title}`, markdownTable([timeHeader(first).with(0, "Workload"), ...lines])];
  });
}

/**
 * Replaces what stands between the marker comments of docs/performance.md.
 * @param {string[]} paragraphs
 */
function writeSummary(paragraphs) {
  const path = "docs/performance.md";
  const [text, open, close] = [read(path), "<!-- figures:start -->", "<!-- figures:end -->"];
  const [start, end] = [text.indexOf(open), text.indexOf(close)];
  if (start < 0 || end < start) throw new Error(`${path} lacks ${open} and ${close}`);
  write(path, [text.slice(0, start) + open, ...paragraphs, text.slice(end)]);
}

/**
 * @param {HostRun[]} runs
 * @param {Figure[]} figures
 */
export function writeRecord(runs, figures) {
  mkdirSync(new URL("bench/results/", PROJECT), { recursive: true });
  const misses = missTable(runs);
  write("bench/results/targets.md", [
    "# Targets",
    origin(runs),
    "*Mean* is the geometric mean over a target's workloads; *least* and *most* are the worst of them.\n" +
      "A figure has a mark in the hosts where the target must be met. Results are new arrays unless *reused*.",
    ...[targetTable(runs), figureTable(figures), ...(misses.length > 1 ? [misses] : [])].map(markdownTable),
  ]);
  for (const run of runs) {
    const heading = [`# ${run.engine}`, `From ${COMMAND} on ${describeMachine()}.`, LEGEND];
    write(`bench/results/${run.host}.md`, [...heading, ...timeTables(run)]);
  }
  write("docs/performance.svg", [drawChart(chartLines(runs), runs)]);
  writeSummary([markdownTable(runtimeTable(runs)), origin(runs)]);
}
