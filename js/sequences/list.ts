// The sequences of padSequences, read once, and what is kept of each.

import { invalid, ScanpadError } from "../core/errors/error.js";
import { show, showDims } from "../core/errors/show.js";
import { classOf } from "../core/storage/arrays.js";
import { dataType, type TypeInfo } from "../core/storage/data-types.js";
import { cannotHold, countOf } from "../core/storage/elements.js";
import { isListVector, readListColumn, type Vector } from "../core/tensor/arrow.js";
import { countIn, type Parts, takeApart, typeOf } from "../core/tensor/operand.js";
import { MAX_STRINGS, sameDims } from "../core/tensor/target.js";
import { readTarget } from "../pad/amounts.js";
import { MAX_RANK, MAX_TENSOR_BYTES } from "../wasm/generated/abi.js";

/** A plain list is not wrapped in Parts, since a batch may have millions. */
type Item = unknown[] | Parts;

/** The options that shape a batch, once they have been read. */
export interface Shaping {
  readonly type: TypeInfo | undefined;
  readonly mask: TypeInfo | undefined;
  /** The length to which a longer sequence is cut. */
  readonly limit: number;
  /** A number, `{ multipleOf }` as it was given, or undefined. */
  readonly length: unknown;
  readonly keepsEnd: boolean;
  readonly atEnd: boolean;
}

export interface Batch extends Pick<Shaping, "mask" | "atEnd"> {
  readonly items: readonly Item[];
  /** Row i of the batch is `lengths[i]` steps along the first axis of `items[i]`, from `starts[i]`. */
  readonly starts: readonly number[];
  readonly lengths: Int32Array;
  readonly type: TypeInfo;
  readonly dims: number[];
}

const MAX_SEQUENCES = 2 ** 24;
/** The result's `lengths` is an Int32Array. */
const MAX_SEQUENCE_LENGTH = 2 ** 31 - 1;
const NO_DIMS: readonly number[] = [];

export const labelOf = (index: number): string => `sequences[${index}]`;

/** The type that all sequences have. An empty plain list fits any. */
function commonType(items: readonly Item[]): TypeInfo {
  if (items.length === 0) throw invalid("sequences is empty, so the option type is required");
  let common: TypeInfo | undefined;
  items.forEach((item, index) => {
    const parts = Array.isArray(item) ? takeApart(item, "") : item;
    if (!parts.arrayClass && !parts.type && parts.data.length === 0) return;
    const type = typeOf(parts);
    common ??= type;
    if (type !== common) {
      throw invalid(
        `${labelOf(index)} is ${type.name}, but those before it are ${common.name}; name one with the option type`,
      );
    }
  });
  return common ?? dataType("float64");
}

/** Refuses a batch that is too large. The wasm checks its size too, but only after the plain lists are read and the offsets cut to 32 bits. */
function checkLimits(type: TypeInfo, dims: readonly number[], longest: number): void {
  if (dims.length > MAX_RANK)
    throw invalid(`the batch has rank ${dims.length}, and the limit is ${MAX_RANK}`);
  if (type.kind === "string" && countOf(dims) > MAX_STRINGS)
    throw new ScanpadError(
      "out-of-memory",
      `the batch has ${countOf(dims)} strings, and the limit is ${MAX_STRINGS}`,
    );
  if (longest <= MAX_SEQUENCE_LENGTH && (countOf(dims) * type.bits) / 8 <= MAX_TENSOR_BYTES) return;
  throw new ScanpadError(
    "out-of-memory",
    `a tensor of ${type.name} with dims ${showDims(dims)} is too large: it must be under 4 GiB, and a sequence shorter than 2^31`,
  );
}

/** Whole sequences, before any is cut. Sequence i is `lengths[i]` steps of `items[i]`, from `starts[i]`. */
interface Sequences {
  readonly items: Item[];
  readonly starts: number[];
  readonly lengths: number[];
  /** The dims after the first. */
  readonly stepDims: readonly number[];
  /** Set where the sequences can have only one type. */
  readonly type?: TypeInfo;
}

function checkCount(count: number): void {
  if (count > MAX_SEQUENCES)
    throw new ScanpadError(
      "out-of-memory",
      `there are ${count} sequences, and the limit is ${MAX_SEQUENCES}`,
    );
}

function fromList(sequences: unknown, asked: TypeInfo | undefined): Sequences {
  if (!Array.isArray(sequences)) {
    throw invalid(
      `sequences is ${show(sequences)}, and must be a list of arrays or tensors, or an Arrow List column`,
    );
  }
  const count = sequences.length;
  checkCount(count);
  const items = Array<Item>(count);
  const lengths = Array<number>(count);
  let stepDims = NO_DIMS;
  for (let index = 0; index < count; index++) {
    const given: unknown = sequences[index];
    if (Array.isArray(given) && stepDims.length === 0 && asked?.kind !== "complex") {
      items[index] = given;
      lengths[index] = given.length;
      continue;
    }
    const parts = takeApart(given, labelOf(index));
    const own = typeOf(parts, parts.arrayClass ? undefined : asked);
    const dims = parts.dims ?? [countIn(parts, own)];
    checkLimits(own, dims, 0);
    const rest = dims.length === 1 ? NO_DIMS : dims.slice(1);
    if (index === 0) stepDims = rest;
    if (dims.length === 0 || !sameDims(rest, stepDims)) {
      const wanted = ["length", ...stepDims].join(", ");
      throw invalid(`${labelOf(index)} has dims ${showDims(dims)}, but each must have dims [${wanted}]`);
    }
    items[index] = parts;
    lengths[index] = dims[0] as number;
  }
  return { items, starts: Array<number>(count).fill(0), lengths, stepDims };
}

/** Every row is a part of one array, the column's values. */
function fromColumn(column: Vector): Sequences {
  checkCount(column.length);
  const { values, offsets } = readListColumn(column, "sequences");
  const { type, data, gaps } = values;
  checkLimits(type, [data.length], 0);
  const starts = Array.from(offsets.subarray(0, -1));
  if (gaps) {
    const gap = gaps.indexOf(1);
    const row = offsets.findIndex((offset) => offset > gap) - 1;
    throw cannotHold(type, null, `element ${gap - (starts[row] as number)} of ${labelOf(row)}`);
  }
  const parts: Parts = { data, arrayClass: classOf(data), type, dims: undefined };
  const lengths = starts.map((start, row) => (offsets[row + 1] as number) - start);
  return { items: Array<Item>(starts.length).fill(parts), starts, lengths, stepDims: NO_DIMS, type };
}

export function readBatch(given: unknown, shaping: Shaping): Batch {
  const { type: asked, mask, limit, length, keepsEnd, atEnd } = shaping;
  const sequences = isListVector(given) ? fromColumn(given) : fromList(given, asked);
  const { items, starts, stepDims } = sequences;
  const count = items.length;
  const lengths = new Int32Array(count);
  let longest = 0;
  for (let row = 0; row < count; row++) {
    const whole = sequences.lengths[row] as number;
    const kept = Math.min(whole, limit);
    if (keepsEnd) starts[row] = (starts[row] as number) + whole - kept;
    lengths[row] = kept;
    if (kept > longest) longest = kept;
  }

  const type = asked ?? sequences.type ?? commonType(items);
  const width = (
    typeof length === "object" ? readTarget(length, [longest], "length")[0] : (length ?? longest)
  ) as number;
  const dims = stepDims.length === 0 ? [count, width] : [count, width, ...stepDims];
  checkLimits(type, dims, longest);
  if (mask) checkLimits(mask, [count, width], longest);
  return { items, starts, lengths, type, dims, mask, atEnd };
}
