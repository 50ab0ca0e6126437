// @ts-check
// Workloads from short descriptions, each with a name that says what it is.

/** @import { ElementType, Pad, PadMode, Scan, ArrayWorkload, Job } from "../types.js" */

/** @type {PadMode[]} */
export const MODES = ["constant", "reflect", "edge", "wrap", "symmetric"];

/** @param {(string | false | undefined)[]} words */
const joined = (...words) => words.filter(Boolean).join(" ");

/**
 * @param {ElementType} type
 * @param {number[]} dims
 * @param {Partial<Scan> & { use?: string }} [options] by default, a cumsum along the last axis
 * @returns {ArrayWorkload}
 */
export function scan(type, dims, { use, name = "cumsum", axis = dims.length - 1, ...flags } = {}) {
  const details = [dims.length > 1 && `axis ${axis}`, ...Object.keys(flags), use && `(${use})`];
  return {
    name: joined(`${name} ${type} [${dims}]`, ...details),
    type,
    dims,
    op: { kind: "scan", name, axis, ...flags },
  };
}

/**
 * @param {ElementType} type
 * @param {number[]} dims
 * @param {(number | [number, number])[]} amounts for each axis: one for both sides, or a pair
 * @param {Partial<Pad> & { use?: string }} [options]
 * @returns {ArrayWorkload}
 */
export function pad(type, dims, amounts, { use, mode = "constant", value = 0 } = {}) {
  /** @type {Pad["pads"]} */
  const pads = amounts.map((amount) => (typeof amount === "number" ? [amount, amount] : amount));
  const by = amounts.map((amount) => [amount].flat().join(":"));
  const name = joined(`pad ${type} [${dims}] by ${by} ${mode}`, use && `(${use})`);
  return { name, type, dims, op: { kind: "pad", pads, mode, value: mode === "constant" ? value : 0 } };
}

/**
 * An int32 scan along several axes, each of which grows by its starting zero.
 * @param {number[]} dims
 * @param {number[]} axes
 * @returns {ArrayWorkload}
 */
export const summedTable = (dims, axes) => ({
  name: `cumsum int32 [${dims}] axes ${axes} includeInitial`,
  type: "int32",
  dims,
  op: { kind: "table", axes },
});

/** @type {(title: string, type: ElementType, dims: number[], op: Job | { kind: "integral" }) => ArrayWorkload} */
export const job = (title, type, dims, op) => ({ name: `${title} ${type} [${dims}]`, type, dims, op });

/** The same job on plain arrays of numbers. @type {(workload: ArrayWorkload) => ArrayWorkload} */
export const plain = (workload) => ({ ...workload, name: `${workload.name} (plain)`, plain: true });
