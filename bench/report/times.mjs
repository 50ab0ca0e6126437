// @ts-check
// The table of times: a row for each workload, a column for each contestant.
import { formatRatio, formatTime } from "./table.mjs";

/** @import { Column, Outcome, Row } from "../types.js" */

const NOISY_SPREAD = 0.25;

export const LEGEND = `Median time of one call, then its ratio to the first column: above 1, the first is faster.
A * marks a time whose interquartile range is over ${NOISY_SPREAD * 100}% of it.`;

/**
 * @param {Row} row
 * @param {Column} column
 */
export function timeOf({ outcomes }, column) {
  const outcome = outcomes[column];
  return outcome && "ms" in outcome ? outcome.ms : undefined;
}

/**
 * @param {Outcome} outcome
 * @param {number | undefined} baseMs
 */
function cell(outcome, baseMs) {
  if ("cannot" in outcome) return outcome.cannot;
  if ("failed" in outcome) return "FAILED";
  if ("checked" in outcome) return "ok";
  const time = `${formatTime(outcome.ms)}${outcome.spread > NOISY_SPREAD ? "*" : ""}`;
  return baseMs ? `${time} ${formatRatio(outcome.ms / baseMs)}` : time;
}

/**
 * @param {string} title
 * @param {Row} row any of the section's
 */
export const timeHeader = (title, row) => [title, ...Object.keys(row.outcomes)];

/** @param {Row} row */
export function timeRow({ workload, outcomes }) {
  const [first] = Object.values(outcomes);
  const baseMs = first && "ms" in first ? first.ms : undefined;
  const cells = Object.values(outcomes).map((outcome, index) => cell(outcome, index ? baseMs : undefined));
  return [workload.name, ...cells];
}
