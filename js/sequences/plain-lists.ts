// The plain lists of padSequences. Each value is read once, checked and stored.
//
// Only JavaScript can read a plain list, and that is most of the work. So a batch of nothing but plain lists
// is written here, which saves three copies on the way through the wasm. Otherwise they are joined into one
// array, and take no more memory however many they are.
import { allocating, bufferOf, byteOffsetOf, bytesOf, classFor } from "../core/storage/arrays.js";
import type { TypeInfo } from "../core/storage/data-types.js";
import { cannotHold, storesValues, toStored } from "../core/storage/elements.js";
import { type Parts, takeApart } from "../core/tensor/operand.js";
import { readOut, Target } from "../core/tensor/target.js";
import type { TypedArray } from "../core/types.js";
import { HOLDS_ZEROS } from "../wasm/generated/abi.js";
import { type Batch, labelOf } from "./list.js";

/** All classes of typed array share this method. */
const fill = /* @__PURE__ */ (() =>
  Uint8Array.prototype.fill as unknown as (
    this: TypedArray,
    value: number | bigint | undefined,
    start?: number,
    end?: number,
  ) => void)();

/** The range of int32 values that an array of `type` stores directly, with no conversion. It may be empty. */
function directRange({ kind, bits }: TypeInfo): [min: number, max: number] {
  if (kind === "bool") return [0, 1];
  if (kind === "uint") return [0, 2 ** Math.min(bits, 31) - 1];
  if (kind === "string" || (kind === "float" && bits === 16)) return [1, 0];
  const limit = 2 ** (Math.min(bits, 32) - 1);
  return [-limit, limit - 1];
}

/** `toStored`, for strings too. */
function storedValue(type: TypeInfo, value: unknown): number | bigint | string | undefined {
  if (type.kind !== "string") return toStored(type, value);
  return typeof value === "string" ? value : undefined;
}

/** Stores a value that is not an integer within `directRange`, or throws. */
type StoreOther = (value: unknown, at: number) => void;

/**
 * Stores `list[start]` to `list[end - 1]` in an array of 64-bit integers, from element `at`. `words` is that
 * array as 32-bit halves, so that an int32 of at least `min` needs no BigInt. Other values go to `storeOther`.
 */
function storeWide(
  list: unknown[],
  start: number,
  end: number,
  words: Int32Array,
  at: number,
  min: number,
  storeOther: StoreOther,
): void {
  const store = (value: unknown, index: number) => {
    if (typeof value !== "number" || (value | 0) !== value || value < min) return storeOther(value, index);
    words[index << 1] = value;
    words[(index << 1) + 1] = value >> 31;
  };
  let i = start;
  // Engines do not unroll loops, and their checks on each iteration cost more than this body.
  for (; i < end - 3; i += 4, at += 4) {
    store(list[i], at);
    store(list[i + 1], at + 1);
    store(list[i + 2], at + 2);
    store(list[i + 3], at + 3);
  }
  for (; i < end; i++, at++) store(list[i], at);
}

/** Stores the kept part of each plain list in `data`, from the index that `placeOf` gives for its row. */
function storeLists(batch: Batch, data: TypedArray | string[], placeOf: (row: number) => number): void {
  const { items, starts, lengths, type } = batch;
  const [min, max] = directRange(type);
  const isWide = type.bits === 64 && type.kind !== "float";
  const words = isWide ? new Int32Array(bufferOf(data), byteOffsetOf(data), 2 * data.length) : undefined;
  let row = 0;
  const storeOther: StoreOther = (value, at) => {
    const stored = storedValue(type, value);
    if (stored === undefined) {
      const list = starts[row] ? `what is kept of ${labelOf(row)}` : labelOf(row);
      throw cannotHold(type, value, `element ${at - placeOf(row)} of ${list}`);
    }
    data[at] = stored;
  };
  for (; row < items.length; row++) {
    const list = items[row];
    if (!Array.isArray(list)) continue;
    const start = starts[row] as number;
    const end = start + (lengths[row] as number);
    if (words) {
      storeWide(list, start, end, words, placeOf(row) | 0, min | 0, storeOther);
      continue;
    }
    for (let i = start, at = placeOf(row); i < end; i++, at++) {
      const value: unknown = list[i];
      if (typeof value === "number" && (value | 0) === value && value >= min && value <= max)
        data[at] = value;
      else storeOther(value, at);
    }
  }
}

/** The batch with each plain list replaced by its part of one array. */
export function joinPlainLists(batch: Batch): Batch {
  const { items, lengths, type } = batch;
  if (!storesValues(type) && type.kind !== "string") return batch;
  let total = 0;
  const starts = batch.starts.map((start, row) => {
    if (!Array.isArray(items[row])) return start;
    total += lengths[row] as number;
    return total - (lengths[row] as number);
  });
  const data = allocating((total * type.bits) / 8, () =>
    type.kind === "string" ? Array<string>(total).fill("") : new (classFor(type).construct)(total),
  );
  storeLists(batch, data, (row) => starts[row] as number);
  const joined: Parts = { ...takeApart(data, "sequences"), type };
  return { ...batch, starts, items: items.map((item) => (Array.isArray(item) ? joined : item)) };
}

/** Whether `stackPlainLists` can take the batch, with this fill. */
export function isAllPlain({ items, type, mask }: Batch, value: unknown): boolean {
  if (!storesValues(type) || (mask && !storesValues(mask))) return false;
  return (value === undefined || toStored(type, value) !== undefined) && items.every(Array.isArray);
}

/** A staging buffer up to this size is kept for the next call, so that a loop with `out` allocates none. */
const MAX_KEPT_BYTES = 2 ** 22;
let idleBuffer: ArrayBuffer | undefined;

/** Gives the opened targets of the batch and, if there is one, of its mask. */
export function stackPlainLists(batch: Batch, value: unknown, out: unknown): Target[] {
  const { lengths, dims, atEnd, type, mask } = batch;
  const width = dims[1] as number;
  const placeOf = (row: number) => row * width + (atEnd ? width - (lengths[row] as number) : 0);
  const write = (data: TypedArray, holdsZeros: boolean) => {
    if (value !== undefined && !Object.is(value, 0)) fill.call(data, toStored(type, value));
    else if (!holdsZeros) bytesOf(data).fill(0);
    storeLists(batch, data, placeOf);
  };
  const open = (target: Target, of: TypeInfo) => {
    target.open(of, dims.slice(), 0);
    return target.storage.data as TypedArray;
  };

  const maskTarget = new Target(undefined);
  if (mask) {
    const ones = open(maskTarget, mask);
    const one = toStored(mask, 1);
    if (maskTarget.holds !== HOLDS_ZEROS) bytesOf(ones).fill(0);
    for (let row = 0; row < lengths.length; row++)
      fill.call(ones, one, placeOf(row), placeOf(row) + (lengths[row] as number));
  }

  if (out === undefined) {
    const target = new Target(undefined);
    write(open(target, type), target.holds === HOLDS_ZEROS);
    return [target, maskTarget];
  }
  // A refused call must not write to `out`, and the last value may be the bad one. So the batch is staged.
  const length = lengths.length * width;
  const bytes = (length * type.bits) / 8;
  const buffer =
    idleBuffer && idleBuffer.byteLength >= bytes
      ? idleBuffer
      : allocating(bytes, () => new ArrayBuffer(bytes));
  // A getter in a list may call padSequences again.
  idleBuffer = undefined;
  const staged = new (classFor(type).construct)(buffer, 0, length);
  write(staged, false);
  const target = new Target(readOut(out, "out"));
  bytesOf(open(target, type)).set(bytesOf(staged));
  if (bytes <= MAX_KEPT_BYTES) idleBuffer = buffer;
  return [target, maskTarget];
}
