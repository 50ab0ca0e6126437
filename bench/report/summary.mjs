// @ts-check
// The few figures that docs/performance.md shows. Each is a geometric mean over some workloads.
import { formatRatio } from "./table.mjs";
import { from4096, WASM_PEERS, within } from "./targets.mjs";
import { geometricMean, ratiosOf } from "./verdicts.mjs";

/** @import { HostRun } from "../types.js" */
/** @import { Table } from "./table.mjs" */
/** @import { Target } from "./targets.mjs" */

/** @typedef {[label: string, covers: Target["covers"], ratio: Target["ratio"]]} Line */

/** @type {Target["ratio"]} */
const LOOP = [["loop-out"], "out"];
/** @type {Target["ratio"]} */
const BETTER_LOOP = [["elements-out", "set-out"], "out"];

/** @type {(least: number, below: number) => Target["covers"]} */
const rowsOf =
  (least, below) =>
  ({
    section,
    workload: {
      dims: [, length = 0],
    },
  }) =>
    section === "rows" && length >= least && length < below;

/** @type {Line[]} */
const AGAINST_LOOPS = [
  ["cumsum of 128 float32", within("small", /^cumsum float32 \[128]/), LOOP],
  ["cumsum of 512 float32", within("small", /^cumsum float32 \[512]/), LOOP],
  ["cumsum of large arrays, many types and shapes", from4096("scans"), LOOP],
  ["cumsum: integral image", within("jobs", /integral image/), LOOP],
  ["cumsum: groups of about 10", within("jobs", /groups of 10 /), LOOP],
  ["cumsum: groups of about 400", within("jobs", /groups of 400 /), LOOP],
  ["cumsum: skipNaN", within("jobs", /skipNaN/), LOOP],
  ["cummax", within("jobs", /^cummax/), LOOP],
  ["pad: one row of 512", within("small", /^pad float32 \[512]/), LOOP],
  ["pad: a matrix of about 512 elements", within("small", /^pad float32 \[\d+,\d+]/), LOOP],
  ["pad: many rows of under 64", rowsOf(1, 64), BETTER_LOOP],
  ["pad: many rows of 64 to 999", rowsOf(64, 1000), BETTER_LOOP],
  ["pad: many rows of 1,000 or more", rowsOf(1000, Number.POSITIVE_INFINITY), BETTER_LOOP],
  ["padImage: RGBA to a model's input", within("jobs", /^padImage/), LOOP],
  ["padSequences: token lists to int64", within("jobs", /^padSequences/), LOOP],
];

/** @type {Line[]} */
const WITH_NEW_RESULTS = [
  ["Large scans, against the loop", from4096("scans"), [["loop"], "direct"]],
  ["Large pads, against the loop", from4096("pads"), [["loop"], "direct"]],
  [
    "Scans and pads, against the faster of onnxruntime-web and TensorFlow.js",
    within("scans pads"),
    [WASM_PEERS, "direct"],
  ],
  ["Scans and pads, against onnxruntime-node", within("scans pads"), [["ort-node"], "direct"]],
  ["A small model of one node, against onnxruntime-web", within("small"), [["ort-web"], "model"]],
  ["Eight exported models, against onnxruntime-web", within("models"), [["ort-web"], "model"]],
  ["All exported models with open dims, against onnxruntime-web", within("exported"), [["ort-web"], "model"]],
];

/**
 * @param {HostRun[]} runs
 * @returns {{ label: string, ratios: number[] }[]} with a ratio for each run
 */
export const chartLines = (runs) =>
  AGAINST_LOOPS.map(([label, covers, ratio]) => ({
    label,
    ratios: runs.map(({ rows }) => geometricMean(ratiosOf({ covers, ratio }, rows))),
  }));

/**
 * @param {HostRun[]} runs
 * @returns {Table}
 */
export function runtimeTable(runs) {
  const lines = WITH_NEW_RESULTS.map(([label, covers, ratio]) => {
    const cells = runs.map(({ rows }) => {
      const ratios = ratiosOf({ covers, ratio }, rows);
      return ratios.length
        ? `${formatRatio(geometricMean(ratios))} (${formatRatio(Math.min(...ratios))})`
        : "";
    });
    return [label, ...cells];
  });
  return [
    ["Speed with a new result: mean (worst)", ...runs.map(({ engine }) => engine.replace(/ .*/, ""))],
    ...lines,
  ];
}
