// @ts-check
// The speed targets, and how a run stands against them.
import { countOf } from "../data.mjs";
import { LONG_FLOAT32_SCAN } from "../workloads.mjs";
import { formatRatio } from "./table.mjs";
import { timeOf } from "./times.mjs";

/** @import { CallName, Column, Figure, PeerName, Row, SectionName, Verdict } from "../types.js" */
/** @import { Table } from "./table.mjs" */

/**
 * @typedef {object} Target
 * @property {string} measure
 * @property {(row: Row) => boolean} covers
 * @property {(row: Row, call: CallName) => number | undefined} ratio
 * @property {{ mean?: number, least?: number, most?: number }} limits on the geometric mean, and on each ratio
 * @property {[CallName | undefined, CallName | undefined]} [calls] in place of direct and model
 */

/** @type {PeerName[]} */
const WASM_PEERS = ["ort-web", "tfjs"];
/** @type {PeerName[]} */
const RUNTIME_PEERS = [...WASM_PEERS, "ort-node"];
const FEWEST_ELEMENTS_AGAINST_LOOP = 4096;

/**
 * The time of the fastest of `columns`, over that of `base`.
 * @param {Row} row
 * @param {Column[]} columns
 * @param {Column} base
 */
export function ratioOf(row, columns, base) {
  const times = columns.flatMap((column) => timeOf(row, column) ?? []);
  const baseMs = timeOf(row, base);
  return times.length && baseMs ? Math.min(...times) / baseMs : undefined;
}

/** @type {(...peers: PeerName[]) => Target["ratio"]} */
const speedAgainst =
  (...peers) =>
  (row, call) =>
    ratioOf(row, peers, call);
/** @type {(peer: PeerName) => Target["ratio"]} */
const timeAgainst = (peer) => (row, call) => ratioOf(row, [call], peer);
/** @type {(...sections: SectionName[]) => Target["covers"]} */
const inSections =
  (...sections) =>
  (row) =>
    sections.includes(row.section);
/** @type {(section: SectionName) => Target["covers"]} */
const largeIn = (section) => (row) =>
  row.section === section && countOf(row.workload.dims) >= FEWEST_ELEMENTS_AGAINST_LOOP;

/** @type {Target[]} */
const TARGETS = [
  {
    measure: "Speed against the faster wasm peer",
    covers: inSections("scans", "pads"),
    ratio: speedAgainst(...WASM_PEERS),
    limits: { mean: 3, least: 1.3 },
  },
  {
    measure: "Speed against onnxruntime-node",
    covers: inSections("scans", "pads"),
    ratio: speedAgainst("ort-node"),
    limits: { mean: 2, least: 1 },
  },
  {
    measure: "Scans from 4,096 elements: speed against the JS loop",
    covers: largeIn("scans"),
    ratio: speedAgainst("loop"),
    limits: { mean: 2, least: 1 },
  },
  {
    measure: "Pads from 4,096 elements: speed against the JS loop",
    covers: largeIn("pads"),
    ratio: speedAgainst("loop"),
    limits: { least: 0.9 },
  },
  {
    measure: "Resident 64 MB: time against copyWithin",
    covers: inSections("resident"),
    ratio: timeAgainst("copy-within"),
    limits: { most: 1.3 },
    calls: ["resident", "model-resident"],
  },
  {
    measure: "512 elements: speed against the fastest runtime",
    covers: inSections("small"),
    ratio: speedAgainst(...RUNTIME_PEERS),
    limits: { least: 5 },
  },
  {
    measure: "512 elements with out: time against the JS loop with out",
    covers: inSections("small"),
    ratio: timeAgainst("loop-out"),
    limits: { most: 2 },
    calls: ["out", undefined],
  },
  {
    measure: "Exported models: speed against onnxruntime-web",
    covers: inSections("models"),
    ratio: speedAgainst("ort-web"),
    limits: { least: 1 },
  },
  {
    measure: "Time for ten times the elements",
    covers: inSections("scaling"),
    ratio: (row, call) => ratioOf(row, [`${call} x10`], call),
    limits: { most: 12 },
  },
  {
    measure: "float32 scan of 2^20: speed against onnxruntime-web",
    covers: (row) => row.workload === LONG_FLOAT32_SCAN,
    ratio: speedAgainst("ort-web"),
    limits: { least: 4 },
  },
];

/** @param {number[]} ratios */
const geometricMean = (ratios) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

/** @param {Target["limits"]} figures */
const describe = (figures) =>
  Object.entries(figures)
    .map(([name, ratio]) => `${name} ${formatRatio(ratio)}`)
    .join(", ");

/** @param {Verdict} verdict */
const verdictCell = ({ reached, met }) =>
  met === undefined ? reached : `${reached}: ${met ? "pass" : "MISS"}`;

/**
 * Empty if none of the target's workloads was timed with this call.
 * @param {Target} target
 * @param {Row[]} rows
 * @param {CallName | undefined} call
 */
function judge({ covers, ratio, limits: { mean, least, most } }, rows, call) {
  const ratios = call ? rows.filter(covers).flatMap((row) => ratio(row, call) ?? []) : [];
  if (!ratios.length) return "";
  const reached = {
    ...(mean && { mean: geometricMean(ratios) }),
    ...(least && { least: Math.min(...ratios) }),
    ...(most && { most: Math.max(...ratios) }),
  };
  const met =
    (reached.mean ?? 0) >= (mean ?? 0) &&
    (reached.least ?? 0) >= (least ?? 0) &&
    (reached.most ?? 0) <= (most ?? 0);
  return verdictCell({ reached: describe(reached), met });
}

/** @param {Target} target */
const callsOf = ({ calls = ["direct", "model"] }) => calls;

/**
 * @param {Row[]} rows
 * @returns {Table}
 */
export function targetTable(rows) {
  const lines = TARGETS.flatMap((target) => {
    const verdicts = callsOf(target).map((call) => judge(target, rows, call));
    const limits = describe(target.limits).replace(/\.?0+x/g, "x");
    return verdicts.some(Boolean) ? [[target.measure, limits, ...verdicts]] : [];
  });
  return [["Measure", "Target", "Direct call", "model.run"], ...lines];
}

/**
 * Every workload that is on the wrong side of a target's limit.
 * @param {Row[]} rows
 * @returns {Table}
 */
export function missTable(rows) {
  const lines = TARGETS.flatMap((target) => {
    const { least = 0, most = Number.POSITIVE_INFINITY } = target.limits;
    return rows.filter(target.covers).flatMap((row) => {
      const ratios = callsOf(target).map((call) => call && target.ratio(row, call));
      if (!ratios.some((ratio) => ratio && (ratio < least || ratio > most))) return [];
      return [
        [row.workload.name, target.measure, ...ratios.map((ratio) => (ratio ? formatRatio(ratio) : ""))],
      ];
    });
  });
  return [["Misses a target", "Measure", "Direct call", "model.run"], ...lines];
}

/**
 * Every workload on which a peer that does the same job is as fast as scanpad's first call, or faster.
 * @param {Row[]} rows
 * @returns {Table}
 */
export function lossTable(rows) {
  const lines = rows.flatMap((row) => {
    const call = row.section === "models" ? "model" : "direct";
    const winners = [...RUNTIME_PEERS, /** @type {const} */ ("loop")].flatMap((peer) => {
      const ratio = ratioOf(row, [peer], call);
      return ratio && ratio <= 1 ? [`${peer} ${formatRatio(ratio)}`] : [];
    });
    return winners.length ? [[row.workload.name, winners.join(", ")]] : [];
  });
  return [["scanpad does not win", "Its speed against"], ...lines];
}

/**
 * @param {Figure[]} figures
 * @returns {Table}
 */
export const figureTable = (figures) => [
  ["Measure", "Target", "Reached"],
  ...figures.map((figure) => [figure.measure, figure.target, verdictCell(figure)]),
];
