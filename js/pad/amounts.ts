// How much to pad: from the forms of `pads`, or from a target size.

import { invalid } from "../core/errors/error.js";
import { show } from "../core/errors/show.js";
import {
  checkOptions,
  isList,
  lengthOfList,
  MAX_RANK,
  readAxes,
  readChoice,
  readInteger,
  readIntegers,
} from "../core/tensor/arguments.js";

/** As ONNX lists them: what goes before each padded axis, and then what goes after each. */
export type Amounts = readonly number[];

/** The option `axes`, or every axis. Negative axes stay negative. */
export function choosePadded(axes: unknown, rank: number): number[] {
  if (axes !== undefined) return readAxes(axes, "axes");
  const all = Array<number>(rank);
  for (let axis = 0; axis < rank; axis++) all[axis] = axis;
  return all;
}

/** Whether `pair` is an array of two safe integers, which needs no copy and no label for a message. */
function isPlainPair(pair: unknown): pair is [number, number] {
  return (
    Array.isArray(pair) && pair.length === 2 && Number.isSafeInteger(pair[0]) && Number.isSafeInteger(pair[1])
  );
}

function readPair(pair: unknown, label: string): number[] {
  if (isList(pair) && lengthOfList(pair, label) === 2) return readIntegers(pair, label);
  throw invalid(`${label} is ${show(pair)}, and must be a [before, after] pair`);
}

function readPairs(pairs: ArrayLike<unknown>, count: number): Amounts {
  const amounts = Array<number>(2 * count);
  for (let i = 0; i < count; i++) {
    const given = pairs[i];
    const pair = isPlainPair(given) ? given : readPair(given, `pads[${i}]`);
    amounts[i] = pair[0] as number;
    amounts[count + i] = pair[1] as number;
  }
  return amounts;
}

function plural(count: number): string {
  return count === 1 ? "1 axis is" : `${count} axes are`;
}

export function readPads(pads: unknown, axisCount: number): Amounts {
  if (!isList(pads)) {
    const amount = readInteger(pads, "pads");
    const amounts = Array<number>(2 * axisCount);
    for (let i = 0; i < amounts.length; i++) amounts[i] = amount;
    return amounts;
  }
  const isFlat = lengthOfList(pads, "pads") > 0 && !isList(pads[0]);
  if (isFlat && pads.length === 2 && axisCount === 1)
    return isPlainPair(pads) ? [pads[0], pads[1]] : readPair(pads, "pads");
  if (!isFlat && pads.length === axisCount) return readPairs(pads, axisCount);
  const form = `[${Array(Math.min(axisCount, MAX_RANK)).fill("[before, after]").join(", ")}]`;
  const reason = isFlat && pads.length > 2 ? ", since ONNX and PyTorch order a flat list differently" : "";
  throw invalid(
    `pads is ${show(pads)}, but ${plural(axisCount)} padded; give a pair for each, as ${form}${reason}, or choose axes with the option axes`,
  );
}

/** One integer for each axis, from a list or from a single number. */
function readEach(value: unknown, axisCount: number, label: string, min: number): number[] {
  if (!isList(value)) return Array<number>(axisCount).fill(readInteger(value, label, min));
  if (lengthOfList(value, label) === axisCount) return readIntegers(value, label, min);
  throw invalid(
    `${label} is ${show(value)}, of length ${value.length}, but ${plural(axisCount)} padded; give one for each, or choose axes with the option axes`,
  );
}

export function readTarget(target: unknown, lengths: readonly number[], label = "target"): number[] {
  if (typeof target !== "object" || target === null || isList(target))
    return readEach(target, lengths.length, label, 0);
  const { multipleOf } = checkOptions(target as { multipleOf: unknown }, ["multipleOf"], label);
  return readEach(multipleOf, lengths.length, "multipleOf", 1).map((multiple, i) => {
    const length = lengths[i] as number;
    return length + ((multiple - (length % multiple)) % multiple);
  });
}

/** The fraction of the padding or cropping that goes before the data. It rounds down, as in CenterCropPad. */
const ALIGNMENTS = { start: 0, center: 0.5, end: 1 };

export function padsToReach(
  target: unknown,
  dims: readonly number[],
  axes: readonly number[],
  align: unknown,
): Amounts {
  const share = Object.values(ALIGNMENTS)[readChoice(align, Object.keys(ALIGNMENTS), "align")] as number;
  // An axis out of range counts as empty here. The wasm refuses it, and a repeated axis too.
  const lengths = axes.map((axis) => dims.at(axis) ?? 0);
  const changes = readTarget(target, lengths).map((wanted, i) => wanted - (lengths[i] as number));
  const before = changes.map((change) => Math.trunc(change * share) + 0);
  return [...before, ...changes.map((change, i) => change - (before[i] as number))];
}
