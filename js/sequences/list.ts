// The sequences of padSequences, read once, and what is kept of each.

import { invalid, ScanpadError } from "../core/errors/error.js";
import { show, showDims } from "../core/errors/show.js";
import { classOf, lengthOf } from "../core/storage/arrays.js";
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

/** Sequence i is `lengths[i]` steps of `arrays[i]`, from `starts[i]`. It has no object, since there may be millions. */
interface Rows<Lengths> {
  readonly arrays: (TypedArray | unknown[])[];
  /** Undefined for a plain list that is read as the batch's type. */
  readonly types: (TypeInfo | undefined)[];
  readonly starts: number[];
  readonly lengths: Lengths;
}

/** What is kept of the sequences, and the result's layout. */
export interface Batch extends Rows<Int32Array> {
  /** Whether any of `arrays` is plain. */
  readonly hasLists: boolean;
  readonly type: TypeInfo;
  readonly dims: number[];
  /** The steps in a row. */
  readonly width: number;
  /** The entries of an array that one step takes. */
  readonly step: number;
  readonly atEnd: boolean;
}

/** Whole sequences, before any is cut. */
interface Sequences extends Rows<number[]> {
  /** The rows that were given as tensors, whose data is not yet checked against their dims. */
  readonly tensors: readonly { readonly row: number; readonly parts: Parts }[];
  /** The dims after the first. */
  readonly stepDims: readonly number[];
  /** Set where the sequences can have only one type. */
  readonly type?: TypeInfo;
}

const MAX_SEQUENCES = 2 ** 24;
/** The result's `lengths` is an Int32Array. */
const MAX_SEQUENCE_LENGTH = 2 ** 31 - 1;
const NO_DIMS: readonly number[] = [];

export const labelOf = (index: number): string => `sequences[${index}]`;

/** The type that all sequences have. An empty plain list fits any. */
function commonType({ arrays, types }: Sequences): TypeInfo {
  if (arrays.length === 0) throw invalid("sequences is empty, so the option type is required");
  let common: TypeInfo | undefined;
  arrays.forEach((array, index) => {
    if (!types[index] && array.length === 0) return;
    const type = types[index] ?? typeOf(takeApart(array, ""));
    common ??= type;
    if (type !== common) {
      throw invalid(
        `${labelOf(index)} is ${type.name}, but those before it are ${common.name}; name one with the option type`,
      );
    }
  });
  return common ?? dataType("float64");
}

/** The names of the types in a TypeSet: "float32, int32 or int64". */
function namesOf(typeSet: number): string {
  const names = typesOfMask(typeSet).map(({ name }) => name);
  return names.join(", ").replace(/, (?=\w+$)/, " or ");
}

function checkTypes({ types }: Sequences, type: TypeInfo, mask: TypeInfo | undefined): void {
  if (type.bits < 8) throw invalid(`the sequences are ${type.name}, and must be of a type of 8 bits or more`);
  for (let row = 0; row < types.length; row++) {
    const own = types[row] ?? type;
    if (own === type || widens(own, type)) continue;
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
  const arrays: Sequences["arrays"] = Array(count);
  const types: Sequences["types"] = Array(count);
  const lengths = Array<number>(count);
  const tensors = [];
  const takesLists = !asked || takesValues(asked);
  let stepDims = NO_DIMS;
  for (let index = 0; index < count; index++) {
    const given: unknown = sequences[index];
    const isList = Array.isArray(given);
    const arrayClass = isList ? undefined : classOf(given);
    if (stepDims.length === 0 && (isList ? takesLists : arrayClass)) {
      arrays[index] = given as TypedArray | unknown[];
      types[index] = arrayClass?.type;
      lengths[index] = isList ? given.length : lengthOf(given);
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
    tensors.push({ row: index, parts });
    arrays[index] = parts.data;
    types[index] = parts.arrayClass || parts.type ? own : undefined;
    lengths[index] = dims[0] as number;
  }
  return { arrays, types, starts: Array<number>(count).fill(0), lengths, tensors, stepDims };
}

/** Every row is a part of one array, the column's values. */
function fromColumn(column: Vector): Sequences {
  checkCount(column.length);
  const { values, offsets } = readListColumn(column, "sequences");
  const { type, data, gaps } = values;
  checkLimits(type, [data.length], 0);
  const count = offsets.length - 1;
  const starts = Array<number>(count);
  const lengths = Array<number>(count);
  for (let row = 0; row < count; row++) {
    starts[row] = offsets[row] as number;
    lengths[row] = (offsets[row + 1] as number) - (offsets[row] as number);
  }
  if (gaps) {
    const gap = gaps.indexOf(1);
    const row = offsets.findIndex((offset) => offset > gap) - 1;
    throw cannotHold(type, null, `element ${gap - (starts[row] as number)} of ${labelOf(row)}`);
  }
  const arrays = Array<TypedArray>(count).fill(data);
  const types = Array<TypeInfo>(count).fill(type);
  return { arrays, types, starts, lengths, tensors: [], stepDims: NO_DIMS, type };
}

export function readBatch(given: unknown, shaping: Shaping): Batch {
  const { type: asked, mask, limit, length, keepsEnd, atEnd } = shaping;
  const sequences = isListVector(given) ? fromColumn(given) : fromList(given, asked);
  const { arrays, types, starts, stepDims } = sequences;
  const count = arrays.length;
  const lengths = new Int32Array(count);
  let longest = 0;
  for (let row = 0; row < count; row++) {
    const whole = sequences.lengths[row] as number;
    const kept = Math.min(whole, limit);
    if (keepsEnd) starts[row] = (starts[row] as number) + whole - kept;
    lengths[row] = kept;
    if (kept > longest) longest = kept;
  }

  const type = asked ?? sequences.type ?? commonType(sequences);
  const width = (
    typeof length === "object" ? readTarget(length, [longest], "length")[0] : (length ?? longest)
  ) as number;
  const dims = stepDims.length === 0 ? [count, width] : [count, width, ...stepDims];
  checkLimits(type, dims, longest);
  if (mask) checkLimits(mask, [count, width], longest);
  checkTypes(sequences, type, mask);

  for (const { row, parts } of sequences.tensors) {
    const operand = operandOf(parts, labelOf(row), type);
    arrays[row] = operand.storage.data;
    types[row] = operand.type;
  }
  const hasLists = arrays.some((array) => Array.isArray(array));
  const step = lengthFor(type, countOf(stepDims));
  return { arrays, types, starts, lengths, hasLists, type, dims, width, step, atEnd };
}
