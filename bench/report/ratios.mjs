// @ts-check
// From times to ratios, and the tables that show them.
import { formatRatio, formatTime } from "./table.mjs";

/** @import { Comparison, ContestantName, HostRun, Measure, Outcome, Row } from "../types.js" */
/** @import { Table } from "./table.mjs" */

export const LEGEND =
  "Times are medians, with the interquartile range as a percentage. `a/b` is the time of a divided by that of b.";

export const CAPTIONS = {
  loop: "Speed relative to a hand-written loop. Above 1, scanpad is faster.",
  library: "Speed relative to the library that is named. Above 1, scanpad is faster.",
  copy: "Time relative to one plain copy of the result. Lower is better.",
  python:
    "Speed relative to Python on one thread, with a new result (and with `out`). Above 1, scanpad in Node is faster.",
  baseline: "Speed relative to the baseline commit. Above 1, the working tree is faster.",
};

/** @type {Partial<Record<ContestantName, string>>} */
const PYTHON_LIBRARIES = {
  numpy: "NumPy",
  pytorch: "PyTorch",
  ultralytics: "Ultralytics",
  transformers: "transformers",
};

/** @typedef {keyof typeof CAPTIONS} Group */

/** @type {(comparison: Comparison) => Group} */
function groupOf({ rival }) {
  if (rival === "loop" || rival === "copy" || rival === "baseline") return rival;
  return rival in PYTHON_LIBRARIES ? "python" : "library";
}

/** A copy is the floor, so that ratio is of times. Every other is of speeds. @param {Comparison} comparison */
const isOfTimes = ({ rival }) => rival === "copy";

/** @type {(comparison: Comparison) => [ContestantName, ContestantName]} */
function fractionOf(comparison) {
  const { ours = "scanpad", rival } = comparison;
  return isOfTimes(comparison) ? [ours, rival] : [rival, ours];
}

/** @param {Measure} measure */
export const contestantsOf = ({ comparisons }) => [
  ...new Set(comparisons.flatMap(({ ours = "scanpad", rival }) => [ours, rival])),
];

/** @type {(comparison: Comparison, row: Row) => number | undefined} */
function ratioOf(comparison, { outcomes }) {
  const [above, below] = fractionOf(comparison).map((name) => outcomes[name]);
  return above && below && "ms" in above && "ms" in below ? above.ms / below.ms : undefined;
}

/**
 * The geometric mean and the worst of a comparison's ratios in one host, or undefined if it has none there.
 * @param {Comparison} comparison
 * @param {Measure} measure
 * @param {HostRun} run
 */
function summarise(comparison, measure, { rows }) {
  const ratios = rows.flatMap((row) =>
    row.measure === measure.title ? (ratioOf(comparison, row) ?? []) : [],
  );
  if (!ratios.length) return undefined;
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  return { mean, worst: isOfTimes(comparison) ? Math.max(...ratios) : Math.min(...ratios) };
}

/**
 * A line for each comparison that some host has measured, with a summary for each host.
 * @param {Measure[]} measures
 * @param {HostRun[]} runs
 */
export const linesOf = (measures, runs) =>
  measures
    .flatMap((measure) =>
      measure.comparisons.map((comparison) => ({
        comparison,
        group: groupOf(comparison),
        title: comparison.title ?? measure.title,
        summaries: runs.map((run) => summarise(comparison, measure, run)),
      })),
    )
    .filter(({ summaries }) => summaries.some(Boolean));

/** @typedef {ReturnType<typeof linesOf>} Lines */

/** @param {HostRun[]} runs */
const hostNames = (runs) => runs.map(({ engine }) => engine.replace(/ .*/, ""));

/**
 * A line for each workload, since each stands for a different call in Python.
 * @type {(runs: HostRun[]) => Table}
 */
function pythonTable(runs) {
  const rivals = /** @type {ContestantName[]} */ (Object.keys(PYTHON_LIBRARIES));
  /** @type {(rival: ContestantName, row: Row) => string} */
  function cell(rival, row) {
    const [renewed, reused] = [ratioOf({ rival, ours: "scanpad-new" }, row), ratioOf({ rival }, row)];
    return renewed && reused ? `${formatRatio(renewed)} (${formatRatio(reused)})` : "";
  }
  const rows = runs.flatMap(({ rows }) => rows).filter((row) => rivals.some((rival) => cell(rival, row)));
  return [
    ["New (with `out`)", ...Object.values(PYTHON_LIBRARIES)],
    ...rows.map((row) => [row.workload, ...rivals.map((rival) => cell(rival, row))]),
  ];
}

/** @type {(group: Group, lines: Lines, runs: HostRun[]) => Table} */
export const summaryTable = (group, lines, runs) =>
  group === "python" ? pythonTable(runs) : tableOfMeans(group, lines, runs);

/** @type {(group: Group, lines: Lines, runs: HostRun[]) => Table} */
const tableOfMeans = (group, lines, runs) => [
  ["Mean (worst)", ...hostNames(runs)],
  ...lines
    .filter((line) => line.group === group)
    .map(({ title, summaries }) => [
      title,
      ...summaries.map((each) => (each ? `${formatRatio(each.mean)} (${formatRatio(each.worst)})` : "")),
    ]),
];

/** An earlier commit may lack a function or an option, so the baseline is allowed to fail. @param {Row} row */
export const failuresOf = ({ workload, outcomes }) =>
  Object.entries(outcomes).flatMap(([name, outcome]) =>
    "failed" in outcome && name !== "baseline" ? [`${name} on ${workload}: ${outcome.failed}`] : [],
  );

/** @param {Outcome | undefined} outcome */
function formatOutcome(outcome) {
  if (outcome && "ms" in outcome) return `${formatTime(outcome.ms)} ±${Math.round(100 * outcome.spread)}%`;
  return outcome && "failed" in outcome ? "failed" : "";
}

/**
 * Every time and ratio of one measure in one host.
 * @param {Measure} measure
 * @param {Row[]} allRows
 * @returns {Table}
 */
export function timeTable(measure, allRows) {
  const rows = allRows.filter((row) => row.measure === measure.title);
  const names = contestantsOf(measure).filter((name) => rows.some(({ outcomes }) => name in outcomes));
  const comparisons = measure.comparisons.filter((each) => rows.some((row) => ratioOf(each, row)));
  return [
    [measure.title, ...names, ...comparisons.map((each) => fractionOf(each).join("/"))],
    ...rows.map((row) => [
      row.workload,
      ...names.map((name) => formatOutcome(row.outcomes[name])),
      ...comparisons.map((each) => ratioOf(each, row)?.toFixed(2) ?? ""),
    ]),
  ];
}
