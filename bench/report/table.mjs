// @ts-check
// Numbers and tables as text. A table is a list of rows of cells, its header first.
import { availableParallelism, cpus, totalmem, type } from "node:os";

/** @typedef {string[][]} Table */

const threeDigits = new Intl.NumberFormat("en", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });

/** @param {number} ratio */
export const formatRatio = (ratio) => `${ratio < 10 ? ratio.toFixed(2) : threeDigits.format(ratio)}x`;

/** @param {number} ms */
export function formatTime(ms) {
  if (ms >= 1) return `${threeDigits.format(ms)} ms`;
  return ms >= 1e-3 ? `${threeDigits.format(ms * 1e3)} µs` : `${threeDigits.format(ms * 1e6)} ns`;
}

/** @param {number} bytes */
export const formatBytes = (bytes) =>
  bytes >= 1e6 ? `${threeDigits.format(bytes / 1e6)} MB` : `${threeDigits.format(bytes / 1e3)} KB`;

export function describeMachine() {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${memory}, ${type()} ${process.arch}`;
}

/** @param {string[]} texts */
const widest = (texts) => Math.max(...texts.map(({ length }) => length));

/** @param {Table} table */
export function plainTable(table) {
  const width = (/** @type {number} */ column) => widest(table.map((row) => row[column] ?? ""));
  const line = (/** @type {string[]} */ row) =>
    row.map((cell, column) => cell.padEnd(width(column))).join("   ");
  return table.map((row) => line(row).trimEnd()).join("\n");
}

/** @param {Table} table */
export function markdownTable([header = [], ...rows]) {
  return [header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}
