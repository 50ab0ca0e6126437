// The sequences of padSequences, read once, and what is kept of each.

import { invalid, ScanpadError } from "../core/errors/error.js";
import { show, showDims } from "../core/errors/show.js";
import { classOf, holds, lengthOf } from "../core/storage/arrays.js";
import {
  dataType,
  lengthFor,
  type TypeInfo,
  takesValues,
  typesOfMask,
  widens,
} from "../core/storage/data-types.js";
import { cannotHold, countOf } from "../core/storage/elements.js";
import { isListVector, readListColumn, type Vector } from "../core/tensor/arrow.js";
import { countIn, operandOf, type Parts, takeApart, typeOf } from "../core/tensor/operand.js";
import { MAX_STRINGS, sameDims } from "../core/tensor/target.js";
import type { TypedArray } from "../core/types.js";
import { readTarget } from "../pad/amounts.js";
import { COMPUTABLE_TYPES, MAX_RANK, MAX_TENSOR_BYTES, WIDER_TYPES } from "../wasm/generated/abi.js";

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

/** Row i is `lengths[i]` steps of `arrays[i]`, from `starts[i]`. It has no object, since there may be millions. */
class Rows {
  readonly arrays: (TypedArray | unknown[])[];
  /** Undefined for a plain list that is read as the batch's type. */
  readonly types: (TypeInfo | undefined)[];
  readonly starts: number[];
  readonly lengths: Int32Array;
  /** The rows whose type differs from the last one before them. */
  readonly typeChanges: number[] = [];
  /** The tensors whose data is plain, or does not fit their dims. They are read once the batch is known to fit. */
  readonly unread: { readonly row: number; readonly parts: Parts }[] = [];
  /** The dims after the first. */
  stepDims = NO_DIMS;
  longest = 0;
  /** Whether any sequence was given as a plain list. */
  hasLists = false;
  #lastType: TypeInfo | undefined;

  constructor(
    count: number,
    readonly shaping: Shaping,
  ) {
    if (count > MAX_SEQUENCES)
      throw new ScanpadError(
        "out-of-memory",
        `there are ${count} sequences, and the limit is ${MAX_SEQUENCES}`,
      );
    this.arrays = Array(count);
    this.types = Array(count);
    this.starts = Array(count);
    this.lengths = new Int32Array(count);
  }

  /** Cuts the sequence of `length` steps from `start`, and makes the rest a row. */
  set(
    row: number,
    array: TypedArray | unknown[],
    type: TypeInfo | undefined,
    start: number,
    length: number,
  ): void {
    const { limit, keepsEnd } = this.shaping;
    // With a limit of Infinity, `Math.min` would give a double, which slows every index that is computed from it.
    let kept = length;
    if (length > limit) kept = limit;
    this.arrays[row] = array;
    this.types[row] = type;
    this.starts[row] = keepsEnd ? start + length - kept : start;
    this.lengths[row] = kept;
    if (kept > this.longest) this.longest = kept;
    if (!type || type === this.#lastType) return;
    this.#lastType = type;
    this.typeChanges.push(row);
  }
}

/** What is kept of the sequences, and the result's layout. */
export interface Batch extends Pick<Rows, "arrays" | "types" | "starts" | "lengths" | "hasLists"> {
  /** Whether the sequences are the lists of an Arrow column. */
  readonly isColumn: boolean;
  /** The first row that the caller gave as a typed array of the batch's type, or -1. */
  readonly firstTyped: number;
  readonly type: TypeInfo;
  readonly dims: number[];
  /** The steps in a row. */
  readonly width: number;
  /** The entries of an array that one step takes. */
  readonly step: number;
  readonly atEnd: boolean;
}

const MAX_SEQUENCES = 2 ** 24;
/** The result's `lengths` is an Int32Array. */
const MAX_SEQUENCE_LENGTH = 2 ** 31 - 1;
const NO_DIMS: readonly number[] = [];

export const labelOf = (index: number): string => `sequences[${index}]`;

/** The type that all sequences have. An empty plain list fits any. */
function commonType({ types, typeChanges: [first, second] }: Rows): TypeInfo {
  if (types.length === 0) throw invalid("sequences is empty, so the option type is required");
  const common = (first === undefined ? undefined : types[first]) ?? dataType("float64");
  if (second === undefined) return common;
  throw invalid(
    `${labelOf(second)} is ${types[second]?.name}, but those before it are ${common.name}; name one with the option type`,
  );
}

/** The names of the types in a TypeSet: "float32, int32 or int64". */
function namesOf(typeSet: number): string {
  const names = typesOfMask(typeSet).map(({ name }) => name);
  return names.join(", ").replace(/, (?=\w+$)/, " or ");
}

function checkTypes({ types, typeChanges }: Rows, type: TypeInfo, mask: TypeInfo | undefined): void {
  if (type.bits < 8) throw invalid(`the sequences are ${type.name}, and must be of a type of 8 bits or more`);
  for (const row of typeChanges) {
    const own = types[row] as TypeInfo;
    if (widens(own, type)) continue;
    const wider = WIDER_TYPES[own.code] as number;
    throw invalid(
      `type is ${type.name}, but ${labelOf(row)} is ${own.name}, for which it must be ${namesOf(wider)}`,
    );
  }
  if (mask && !((COMPUTABLE_TYPES >> mask.code) & 1))
    throw invalid(`mask is ${mask.name}, and must be ${namesOf(COMPUTABLE_TYPES)}`);
}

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

/** The type of plain data that names none: undefined if the option `type` decides, or if it is empty. */
function impliedType(parts: Parts, asked: TypeInfo | undefined): TypeInfo | undefined {
  return asked || parts.data.length === 0 ? undefined : typeOf(parts);
}

function addTensor(rows: Rows, row: number, given: unknown): void {
  const asked = rows.shaping.type;
  const parts = takeApart(given, labelOf(row));
  const { data, arrayClass } = parts;
  const own = typeOf(parts, arrayClass ? undefined : asked);
  const dims = parts.dims ?? [countIn(parts, own)];
  checkLimits(own, dims, 0);
  const rest = dims.length === 1 ? NO_DIMS : dims.slice(1);
  if (row === 0) rows.stepDims = rest;
  if (dims.length === 0 || !sameDims(rest, rows.stepDims)) {
    const wanted = ["length", ...rows.stepDims].join(", ");
    throw invalid(`${labelOf(row)} has dims ${showDims(dims)}, but each must have dims [${wanted}]`);
  }
  rows.set(row, data, arrayClass || parts.type ? own : impliedType(parts, asked), 0, dims[0] as number);
  if (!arrayClass || !holds(arrayClass, own) || lengthOf(data) !== lengthFor(own, countOf(dims)))
    rows.unread.push({ row, parts });
}

function fromList(sequences: unknown, shaping: Shaping): Rows {
  if (!Array.isArray(sequences)) {
    throw invalid(
      `sequences is ${show(sequences)}, and must be a list of arrays or tensors, or an Arrow List column`,
    );
  }
  const count = sequences.length;
  const rows = new Rows(count, shaping);
  const asked = shaping.type;
  const takesLists = !asked || takesValues(asked);
  for (let row = 0; row < count; row++) {
    const given: unknown = sequences[row];
    const isFlat = rows.stepDims === NO_DIMS;
    if (isFlat && takesLists && Array.isArray(given)) {
      rows.set(row, given, asked ? undefined : impliedType(takeApart(given, ""), asked), 0, given.length);
      rows.hasLists = true;
      continue;
    }
    const arrayClass = isFlat ? classOf(given) : undefined;
    if (arrayClass) rows.set(row, given as TypedArray, arrayClass.type, 0, lengthOf(given));
    else addTensor(rows, row, given);
  }
  return rows;
}

/** Every row is a part of one array, the column's values. Their type is given too, since there may be no row. */
function fromColumn(column: Vector, shaping: Shaping): [Rows, TypeInfo] {
  const rows = new Rows(column.length, shaping);
  const { values, offsets } = readListColumn(column, "sequences");
  const { type, data, gaps } = values;
  checkLimits(type, [data.length], 0);
  if (gaps) {
    const gap = gaps.indexOf(1);
    const row = offsets.findIndex((offset) => offset > gap) - 1;
    throw cannotHold(type, null, `element ${gap - (offsets[row] as number)} of ${labelOf(row)}`);
  }
  for (let row = 0; row < rows.lengths.length; row++) {
    // Engines keep small integers in a quicker form than the doubles of a Float64Array.
    const start = (offsets[row] as number) >>> 0;
    rows.set(row, data, type, start, ((offsets[row + 1] as number) >>> 0) - start);
  }
  return [rows, type];
}

export function readBatch(given: unknown, shaping: Shaping): Batch {
  const { type: asked, mask, length, atEnd } = shaping;
  const [rows, columnType] = isListVector(given) ? fromColumn(given, shaping) : [fromList(given, shaping)];
  const { arrays, types, starts, lengths, stepDims, longest, hasLists } = rows;
  const type = asked ?? columnType ?? commonType(rows);
  const width = (
    typeof length === "object" ? readTarget(length, [longest], "length")[0] : (length ?? longest)
  ) as number;
  const count = arrays.length;
  const dims = stepDims.length === 0 ? [count, width] : [count, width, ...stepDims];
  checkLimits(type, dims, longest);
  if (mask) checkLimits(mask, [count, width], longest);
  checkTypes(rows, type, mask);

  const firstTyped = arrays.findIndex((array, row) => types[row] === type && !Array.isArray(array));
  for (const { row, parts } of rows.unread) {
    const { storage, type: own } = operandOf(parts, labelOf(row), type);
    arrays[row] = storage.data;
    types[row] = own;
  }
  const step = lengthFor(type, countOf(stepDims));
  return {
    arrays,
    types,
    starts,
    lengths,
    hasLists,
    isColumn: columnType !== undefined,
    firstTyped,
    type,
    dims,
    width,
    step,
    atEnd,
  };
}
