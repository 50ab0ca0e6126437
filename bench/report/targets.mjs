// @ts-check
// The speed targets.
import { countOf } from "../data.mjs";
import { LONG_FLOAT32_SCAN } from "../workloads/operators.mjs";

/** @import { Column, HostName, Row } from "../types.js" */

/**
 * @typedef {object} Target
 * @property {string} measure
 * @property {(row: Row) => boolean} covers
 * @property {[Column[], Column]} ratio the time of the fastest of several columns, over that of one
 * @property {{ mean?: number, least?: number, most?: number }} limits on the geometric mean, and on each ratio
 * @property {HostName[]} hosts where it must be met. In the others it is only reported
 */

/** @type {Column[]} */
export const WASM_PEERS = ["ort-web", "tfjs"];
/** @type {Column[]} */
const RUNTIMES = [...WASM_PEERS, "ort-node"];
/** @type {HostName[]} */
const NODE = ["node"];
/** @type {HostName[]} */
const THREE_HOSTS = ["node", "chromium", "firefox"];

/**
 * The rows of these sections whose names match.
 * @param {string} sections
 * @param {RegExp} [pattern]
 * @returns {Target["covers"]}
 */
export const within =
  (sections, pattern = /./) =>
  ({ section, workload }) =>
    sections.split(" ").includes(section) && pattern.test(workload.name);

/** @type {(section: string) => Target["covers"]} */
export const from4096 = (section) => (row) => row.section === section && countOf(row.workload.dims) >= 4096;

/** @type {Target["covers"]} */
const of512 = (row) => row.section === "small" && countOf(row.workload.dims) === 512;

/** @type {(what: string, covers: Target["covers"], least: number) => Target} */
const againstLoop = (what, covers, least) => ({
  measure: `${what}, reused: speed against the loop`,
  covers,
  ratio: [["loop-out"], "out"],
  limits: { least },
  hosts: THREE_HOSTS,
});

/** @type {(what: string, covers: Target["covers"], least: number) => Target} */
const againstBetterLoop = (what, covers, least) => ({
  measure: `${what}, reused: speed against the better loop`,
  covers,
  ratio: [["elements-out", "set-out"], "out"],
  limits: { least },
  hosts: THREE_HOSTS,
});

/** @type {(measure: string, covers: Target["covers"], ratio: Target["ratio"], limits: Target["limits"]) => Target} */
const inNode = (measure, covers, ratio, limits) => ({ measure, covers, ratio, limits, hosts: NODE });

/**
 * For a direct call and for model.run, each with a new result.
 * @type {(measure: string, covers: Target["covers"], peers: Column[], limits: Target["limits"]) => Target[]}
 */
const bothWays = (measure, covers, peers, limits) => [
  inNode(measure, covers, [peers, "direct"], limits),
  inNode(`${measure}, by model.run`, covers, [peers, "model"], limits),
];

/** @type {Target[]} */
// biome-ignore format: one target a line
export const TARGETS = [
  againstLoop("float32 scan of 256", within("small", /^cumsum float32 \[256]/), 1),
  againstLoop("float32 scan of 512", within("small", /^cumsum float32 \[512]/), 1.5),
  againstLoop("Small int64 tensors", within("small", /^cumsum int64/), 1),
  againstLoop("2-D pads of about 512", within("small", /^pad float32 \[\d+,\d+]/), 1),
  againstLoop("1-D reflect of 512", within("small", /^pad float32 \[512]/), 0.2),
  inNode("512 elements: speed against the fastest runtime", of512, [RUNTIMES, "direct"], { least: 5 }),
  inNode("512 elements: speed against the fastest runtime, by model.run", of512, [RUNTIMES, "model"], { least: 3 }),

  againstLoop("RGBA to padded float32 planes", within("jobs", /^padImage/), 2),
  againstLoop("Integral image", within("jobs", /integral image/), 2),
  againstLoop("Groups of about 10", within("jobs", /groups of 10 /), 1),
  againstLoop("Groups of about 400", within("jobs", /groups of 400 /), 1.4),
  againstLoop("skipNaN", within("jobs", /skipNaN/), 1.4),
  againstLoop("cummax", within("jobs", /^cummax/), 1),
  againstLoop("Token lists to int64", within("jobs", /^padSequences/), 1),

  againstBetterLoop("Pads of every row length", within("rows"), 0.85),
  againstBetterLoop("Pads of rows under 64", (row) => row.section === "rows" && Number(row.workload.dims[1]) < 64, 1.3),
  inNode("Random shapes: time against a copy", within("shapes"), [["direct"], "copy"], { most: 10 }),
  inNode("Random shapes, reused: time against a copy", within("shapes"), [["out"], "copy-out"], { most: 10 }),
  inNode("Resident 64 MB: time against copyWithin", within("resident"), [["resident"], "copy-within"], { most: 1.3 }),
  inNode("Resident 64 MB: time against copyWithin, by model.run", within("resident"), [["model-resident"], "copy-within"], { most: 1.3 }),

  inNode("Every exported model: speed against onnxruntime-web", within("exported"), [["ort-web"], "model"], { mean: 3, least: 1.2 }),
  inNode("Four exported modules: speed against onnxruntime-web", within("models"), [["ort-web"], "model"], { least: 1.2 }),

  ...bothWays("Scans and pads: speed against the faster wasm peer", within("scans pads"), WASM_PEERS, { mean: 3, least: 1.3 }),
  ...bothWays("Scans and pads: speed against onnxruntime-node", within("scans pads"), ["ort-node"], { mean: 2, least: 1 }),
  ...bothWays("Scans from 4,096 elements: speed against the loop", from4096("scans"), ["loop"], { mean: 2, least: 1 }),
  ...bothWays("Pads from 4,096 elements: speed against the loop", from4096("pads"), ["loop"], { least: 0.9 }),
  ...bothWays("float32 scan of 2^20: speed against onnxruntime-web", (row) => row.workload === LONG_FLOAT32_SCAN, ["ort-web"], { least: 4 }),
  inNode("Time for ten times the elements", within("scaling"), [["direct x10"], "direct"], { most: 12 }),
];
