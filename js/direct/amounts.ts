// How much to pad: from the forms of `pads`, or from a target size. Both give a pair for each axis.
import {
  checkOptions,
  isList,
  MAX_RANK,
  readAxes,
  readChoice,
  readInteger,
  readIntegers,
} from "../core/arguments.js";
import { invalid } from "../core/error.js";
import { show, showDims } from "../core/show.js";

export type Pair = [before: number, after: number];

/** The axes to pad, as given. */
export function choosePadded(axes: unknown, rank: number): number[] {
  if (axes !== undefined) return readAxes(axes, "axes");
  const all: number[] = [];
  for (let axis = 0; axis < rank; axis++) all.push(axis);
  return all;
}

function readPair(pair: unknown, label: string): Pair {
  if (!isList(pair) || pair.length !== 2)
    throw invalid(`${label} is ${show(pair)}, and must be a [before, after] pair`);
  return readIntegers(pair, label) as Pair;
}

function plural(count: number): string {
  return count === 1 ? "1 axis is" : `${count} axes are`;
}

export function readPads(pads: unknown, axisCount: number): Pair[] {
  if (!isList(pads)) {
    const amount = readInteger(pads, "pads");
    return Array<Pair>(axisCount).fill([amount, amount]);
  }
  const isFlat = pads.length > 0 && !isList(pads[0]);
  if (isFlat && pads.length === 2 && axisCount === 1) return [readPair(pads, "pads")];
  if (!isFlat && pads.length === axisCount)
    return Array.from(pads, (pair, i) => readPair(pair, `pads[${i}]`));
  const form = `[${Array(Math.min(axisCount, MAX_RANK)).fill("[before, after]").join(", ")}]`;
  const reason = isFlat && pads.length > 2 ? ", since ONNX and PyTorch order a flat list differently" : "";
  throw invalid(
    `pads is ${show(pads)}, but ${plural(axisCount)} padded; give a pair for each, as ${form}${reason}, or choose axes with the option axes`,
  );
}

/** One number stands for every axis. */
function readEach(value: unknown, axisCount: number, label: string, least: number): number[] {
  if (!isList(value)) return Array<number>(axisCount).fill(readInteger(value, label, least));
  if (value.length === axisCount) return readIntegers(value, label, least);
  throw invalid(
    `${label} is ${show(value)}, of length ${value.length}, but ${plural(axisCount)} padded; give one for each, or choose axes with the option axes`,
  );
}

function lengthsOf(dims: readonly number[], axes: readonly number[]): number[] {
  const rank = dims.length;
  return axes.map((axis, i) => {
    const length = dims.at(axis);
    if (length === undefined)
      throw invalid(`axis ${axis} is outside [${-rank}, ${rank - 1}], the axes of dims ${showDims(dims)}`);
    const twin = axes.slice(0, i).find((other) => (other - axis) % rank === 0);
    if (twin !== undefined)
      throw invalid(`axes ${twin} and ${axis} are the same axis at rank ${rank}; each may appear once`);
    return length;
  });
}

function readTarget(target: unknown, lengths: readonly number[]): number[] {
  if (typeof target !== "object" || target === null || isList(target))
    return readEach(target, lengths.length, "target", 0);
  const { multipleOf } = checkOptions(target as { multipleOf: unknown }, ["multipleOf"], "target");
  return readEach(multipleOf, lengths.length, "multipleOf", 1).map((multiple, i) => {
    const length = lengths[i] as number;
    return length + ((multiple - (length % multiple)) % multiple);
  });
}

/** The share of the change that goes before the data. As in CenterCropPad, an odd element is at the end. */
const ALIGNMENTS = { start: 0, center: 0.5, end: 1 };

export function padsToReach(
  target: unknown,
  dims: readonly number[],
  axes: readonly number[],
  align: unknown,
): Pair[] {
  const share = Object.values(ALIGNMENTS)[readChoice(align, Object.keys(ALIGNMENTS), "align")] as number;
  const lengths = lengthsOf(dims, axes);
  return readTarget(target, lengths).map((wanted, i) => {
    const change = wanted - (lengths[i] as number);
    const before = Math.trunc(change * share) + 0;
    return [before, change - before];
  });
}
