// @ts-check
// How a run stands against the targets.
import { formatRatio } from "./table.mjs";
import { TARGETS } from "./targets.mjs";
import { ratioOf } from "./times.mjs";

/** @import { Figure, HostRun, Row, Verdict } from "../types.js" */
/** @import { Table } from "./table.mjs" */
/** @import { Target } from "./targets.mjs" */

/** @param {number[]} ratios */
export const geometricMean = (ratios) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

/**
 * @param {Pick<Target, "covers" | "ratio">} target
 * @param {Row[]} rows
 */
export const ratiosOf = ({ covers, ratio }, rows) =>
  rows.filter(covers).flatMap((row) => ratioOf(row, ...ratio) ?? []);

/** @param {Verdict} verdict */
const verdictCell = ({ reached, met }) =>
  met === undefined ? reached : `${reached}: ${met ? "pass" : "MISS"}`;

/**
 * Empty if none of the target's workloads was timed.
 * @param {Target} target
 * @param {HostRun} run
 */
function judge(target, { host, rows }) {
  const ratios = ratiosOf(target, rows);
  if (!ratios.length) return "";
  const { mean = 0, least = 0, most = Number.POSITIVE_INFINITY } = target.limits;
  const figures = { mean: geometricMean(ratios), least: Math.min(...ratios), most: Math.max(...ratios) };
  const shown = Object.entries(figures).filter(([name]) => name in target.limits);
  const reached = shown.map(([, ratio]) => formatRatio(ratio)).join(", ");
  const met = figures.mean >= mean && figures.least >= least && figures.most <= most;
  return verdictCell({ reached, ...(target.hosts.includes(host) && { met }) });
}

/**
 * @param {HostRun[]} runs
 * @returns {Table}
 */
export function targetTable(runs) {
  const lines = TARGETS.flatMap((target) => {
    const verdicts = runs.map((run) => judge(target, run));
    const limits = Object.entries(target.limits).map(([name, ratio]) => `${name} ${ratio}x`);
    return verdicts.some(Boolean) ? [[target.measure, limits.join(", "), ...verdicts]] : [];
  });
  return [["Measure", "Target", ...runs.map(({ host }) => host)], ...lines];
}

/**
 * Every workload that is on the wrong side of a limit, in a host where the target must be met.
 * @param {HostRun[]} runs
 * @returns {Table}
 */
export function missTable(runs) {
  const lines = runs.flatMap(({ host, rows }) =>
    TARGETS.filter(({ hosts }) => hosts.includes(host)).flatMap(({ measure, covers, ratio, limits }) => {
      const { least = 0, most = Number.POSITIVE_INFINITY } = limits;
      return rows.filter(covers).flatMap((row) => {
        const reached = ratioOf(row, ...ratio);
        const isMiss = reached && (reached < least || reached > most);
        return isMiss ? [[row.workload.name, host, formatRatio(reached), measure]] : [];
      });
    }),
  );
  return [["Misses a target", "Host", "Reached", "Measure"], ...lines];
}

/**
 * The targets that a whole run has no workload or contestant for, as after one of those is renamed.
 * @param {HostRun[]} runs
 */
export const unmeasuredTargets = (runs) =>
  runs.flatMap(({ host, rows }) =>
    TARGETS.filter(({ hosts, covers, ratio }) => {
      const hasColumns = (/** @type {Row} */ row) => ratio.flat().every((column) => column in row.outcomes);
      return hosts.includes(host) && !rows.filter(covers).some(hasColumns);
    }).map(({ measure }) => `${host}: nothing measures "${measure}"`),
  );

/**
 * @param {Figure[]} figures
 * @returns {Table}
 */
export const figureTable = (figures) => [
  ["Measure", "Target", "Reached"],
  ...figures.map((figure) => [figure.measure, figure.target, verdictCell(figure)]),
];
