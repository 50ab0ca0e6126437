// @ts-check
// The table of times: a row for each workload, a column for each contestant.
import { formatRatio, formatTime } from "./table.mjs";

/** @import { Column, Outcome, Row } from "../types.js" */

const NOISY_SPREAD = 0.25;

export const LEGEND = `Median time of one call, then its ratio to scanpad's: above 1, scanpad is faster. Columns that end
in "-out" write into a reused array and are held against "out"; the others against the first column.
An asterisk marks a time whose interquartile range is over ${NOISY_SPREAD * 100}% of it.`;

/**
 * @param {Row} row
 * @param {Column} column
 */
function timeOf({ outcomes }, column) {
  const outcome = outcomes[column];
  return outcome && "ms" in outcome ? outcome.ms : undefined;
}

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

/**
 * @param {Outcome} outcome
 * @param {number | undefined} ratio
 */
function cell(outcome, ratio) {
  if ("cannot" in outcome) return outcome.cannot;
  if ("failed" in outcome) return "FAILED";
  if ("checked" in outcome) return "ok";
  const time = `${formatTime(outcome.ms)}${outcome.spread > NOISY_SPREAD ? "*" : ""}`;
  return ratio ? `${time} ${formatRatio(ratio)}` : time;
}

/**
 * Those with a new result, then those with a reused one.
 * @param {Row} row
 */
function columnsOf({ outcomes }) {
  const entries = /** @type {[Column, Outcome][]} */ (Object.entries(outcomes));
  return entries.sort(([a], [b]) => Number(a.endsWith("out")) - Number(b.endsWith("out")));
}

/** @param {Row} row any of the section's */
export const timeHeader = (row) => [row.title, ...columnsOf(row).map(([column]) => column)];

/** @param {Row} row */
export function timeRow(row) {
  const columns = columnsOf(row);
  const cells = columns.map(([column, outcome]) => {
    const base = column.endsWith("out") && row.outcomes.out ? "out" : (columns[0]?.[0] ?? column);
    return cell(outcome, column === base ? undefined : ratioOf(row, [column], base));
  });
  return [row.workload.name, ...cells];
}
