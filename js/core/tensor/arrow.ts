// Reads apache-arrow's Vectors and flechette's Columns by their public properties, with no dependency on
// either package. Where the two name a property differently, apache-arrow's name comes first.

import { invalid } from "../errors/error.js";
import { quote } from "../errors/show.js";
import { allocating, classFor, set } from "../storage/arrays.js";
import { dataType, type TypeInfo } from "../storage/data-types.js";
import type { DataType, TypedArray } from "../types.js";

/** Values of Arrow's enum `Type`. */
const INT = 2;
const FLOAT = 3;
const BOOL = 6;
const LIST = 12;
const FIXED_SIZE_LIST = 16;
const LARGE_LIST = 21;

/** By Arrow's enum `Precision`. */
const FLOATS: readonly DataType[] = ["float16", "float32", "float64"];

interface ArrowType {
  readonly typeId: number;
  readonly isSigned?: boolean;
  readonly signed?: boolean;
  readonly bitWidth: number;
  readonly precision: number;
  readonly listSize?: number;
  readonly stride?: number;
  readonly children: readonly [{ readonly type: ArrowType }];
}

/**
 * apache-arrow's `Data`, or flechette's `Batch`. In a slice, `values` and `valueOffsets` start at the slice's
 * first element, but bitmaps (`nullBitmap`, and a Bool's `values`) start `offset` bits earlier. All may be
 * longer than they need be.
 */
interface Chunk {
  readonly length: number;
  readonly offset?: number;
  readonly nullCount: number;
  readonly nullBitmap?: Uint8Array | undefined;
  readonly validity?: Uint8Array | undefined;
  readonly values: Uint8Array;
  readonly valueOffsets?: TypedArray;
  readonly offsets?: TypedArray;
  readonly children?: readonly Chunk[];
}

export interface Vector {
  readonly type: ArrowType;
  readonly length: number;
  readonly data: readonly Chunk[];
}

export interface Column {
  readonly type: TypeInfo;
  /** A view of the Vector's own memory if that is one run of numbers without nulls, and otherwise a copy. */
  readonly data: TypedArray;
  /** 1 for each null. Undefined if there is none. */
  readonly gaps: Uint8Array | undefined;
}

export function isVector(value: unknown): value is Vector {
  const vector = value as Partial<Vector> | null | undefined;
  return typeof vector?.type?.typeId === "number" && Array.isArray(vector.data);
}

export function isListVector(value: unknown): value is Vector {
  return isVector(value) && [LIST, LARGE_LIST, FIXED_SIZE_LIST].includes(value.type.typeId);
}

function elementType(type: ArrowType, label: string): TypeInfo {
  if (type.typeId === INT)
    return dataType(`${(type.isSigned ?? type.signed) ? "int" : "uint"}${type.bitWidth}`);
  if (type.typeId === FLOAT) return dataType(FLOATS[type.precision]);
  if (type.typeId === BOOL) return dataType("bool");
  // flechette's types are plain objects, which have no name.
  const name = Symbol.toStringTag in type ? `type ${quote(String(type))}` : `typeId ${type.typeId}`;
  throw invalid(
    `${label} holds Arrow values of ${name}, and must hold Int, Float or Bool; a List of those goes to padSequences`,
  );
}

const bitAt = (bitmap: Uint8Array, index: number): number =>
  ((bitmap[index >>> 3] as number) >> (index & 7)) & 1;

const totalLength = (chunks: readonly Chunk[]): number => chunks.reduce((sum, { length }) => sum + length, 0);

/** Writes 1 in `nulls` for each clear bit from `offset` on. Most bytes of a bitmap have none. */
function markNulls(bitmap: Uint8Array, offset: number, nulls: Uint8Array): void {
  for (let i = 0; i < nulls.length; i++) {
    const bit = offset + i;
    if (bitmap[bit >>> 3] === 255) i += 7 - (bit & 7);
    else nulls[i] = 1 - bitAt(bitmap, bit);
  }
}

/** 1 for each null of the chunks, or undefined if there is none. */
function findNulls(chunks: readonly Chunk[]): Uint8Array | undefined {
  if (!chunks.some(({ nullCount }) => nullCount > 0)) return undefined;
  const count = totalLength(chunks);
  const nulls = allocating(count, () => new Uint8Array(count));
  let at = 0;
  for (const { length, offset = 0, nullCount, nullBitmap, validity } of chunks) {
    const bitmap = (nullBitmap ?? validity) as Uint8Array;
    if (nullCount > 0) markNulls(bitmap, offset, nulls.subarray(at, at + length));
    at += length;
  }
  return nulls.includes(1) ? nulls : undefined;
}

/** Elements [start, end) of a chunk of `type`. It keeps the whole chunk's `nullCount`, as an upper bound. */
function sliceChunk(chunk: Chunk, type: TypeInfo, start: number, end: number): Chunk {
  const { offset = 0, nullCount, nullBitmap, validity, values } = chunk;
  const sliced = type.kind === "bool" ? values : values.subarray(start, end);
  return { length: end - start, offset: offset + start, nullCount, nullBitmap, validity, values: sliced };
}

/** Joins the chunks of a Vector of numbers or booleans. */
export function readColumn(vector: Pick<Vector, "type" | "data">, label: string): Column {
  const type = elementType(vector.type, label);
  const chunks = vector.data.filter(({ length }) => length > 0);
  const gaps = findNulls(chunks);
  const count = totalLength(chunks);
  const [first] = chunks;
  if (first?.length === count && !gaps && type.kind !== "bool")
    return { type, data: first.values.subarray(0, count), gaps };

  const data = allocating((count * type.bits) / 8, () => new (classFor(type).construct)(count));
  let at = 0;
  for (const { length, offset = 0, values } of chunks) {
    if (type.kind === "bool") for (let i = 0; i < length; i++) data[at + i] = bitAt(values, offset + i);
    else set.call(data, values.subarray(0, length), at);
    at += length;
  }
  return { type, data, gaps };
}

/** A Vector of lists: list i is elements [offsets[i], offsets[i + 1]) of `values`. A null list is refused. */
export function readListColumn(vector: Vector, label: string): { values: Column; offsets: Float64Array } {
  const { typeId, listSize, stride, children: fields } = vector.type;
  const valueType = fields[0].type;
  const type = elementType(valueType, label);
  const chunks = vector.data.filter(({ length }) => length > 0);
  const nulls = findNulls(chunks);
  if (nulls) throw invalid(`${label}[${nulls.indexOf(1)}] is null, and must be a list, which may be empty`);

  const count = totalLength(chunks);
  const offsets = allocating(8 * count, () => new Float64Array(count + 1));
  const data: Chunk[] = [];
  let row = 0;
  for (const chunk of chunks) {
    const { length, children } = chunk;
    const bounds = (chunk.valueOffsets ?? chunk.offsets) as TypedArray;
    const offsetAt = (i: number) =>
      typeId === FIXED_SIZE_LIST ? i * ((listSize ?? stride) as number) : Number(bounds[i]);
    const [start, end] = [offsetAt(0), offsetAt(length)];
    const shift = (offsets[row] as number) - start;
    for (let i = 1; i <= length; i++) offsets[++row] = offsetAt(i) + shift;
    if (end > start) data.push(sliceChunk(children?.[0] as Chunk, type, start, end));
  }
  return { values: readColumn({ type: valueType, data }, label), offsets };
}
