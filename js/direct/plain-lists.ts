// The fast path for padSequences: plain lists of token ids.
//
// Only JavaScript can read a plain list, and that is most of the work. So each id is stored straight in
// its place, which saves three copies on the way through the wasm. It refuses nothing: what is wrong, or
// only unusual, it leaves to the general path.
import { bufferOf, byteOffsetOf } from "../core/arrays.js";
import type { TypeInfo } from "../core/data-types.js";
import { toStored } from "../core/elements.js";
import type { Target } from "../core/target.js";
import type { TypedArray } from "../types.js";
import { HOLDS_ZEROS } from "../wasm/generated/abi.js";
import type { Batch } from "./sequence-list.js";

/** The same method serves every class. */
const fill = /* @__PURE__ */ (() =>
  Uint8Array.prototype.fill as unknown as (
    this: TypedArray,
    value: number | bigint,
    start?: number,
    end?: number,
  ) => void)();

/**
 * Whether all are integers from 0 to 2^31 - 1, which every type of 32 bits or more takes. It throws for a
 * BigInt or a symbol. Engines do not unroll, and their checks on each turn of a loop cost more than its body.
 */
function areIds(list: number[], start: number, end: number): boolean {
  let i = start;
  let bits = 0;
  if (i < end && typeof list[i] !== "number") return false;
  for (; i < end - 3; i += 4) {
    const a = list[i] as number;
    const b = list[i + 1] as number;
    const c = list[i + 2] as number;
    const d = list[i + 3] as number;
    if ((a | 0) !== a || (b | 0) !== b || (c | 0) !== c || (d | 0) !== d) return false;
    bits |= a | b | c | d;
  }
  for (; i < end; i++) {
    const a = list[i] as number;
    if ((a | 0) !== a) return false;
    bits |= a;
  }
  return bits >= 0;
}

/** Stores each id at an index of `to`, or with a `shift` of 1 at every second one. */
function storeIds(
  list: number[],
  start: number,
  end: number,
  to: TypedArray,
  at: number,
  shift: number,
): void {
  let i = start;
  for (; i < end - 3; i += 4, at += 4) {
    const a = list[i] as number;
    const b = list[i + 1] as number;
    const c = list[i + 2] as number;
    const d = list[i + 3] as number;
    to[at << shift] = a;
    to[(at + 1) << shift] = b;
    to[(at + 2) << shift] = c;
    to[(at + 3) << shift] = d;
  }
  for (; i < end; i++, at++) to[at << shift] = list[i] as number;
}

const isNumeric = ({ kind, bits }: TypeInfo, leastBits: number): boolean =>
  bits >= leastBits && kind !== "string" && kind !== "complex";

/** Whether `stackTokens` can take the batch. */
export function areTokenLists({ items, starts, lengths, type, mask }: Batch, value: unknown): boolean {
  if (!isNumeric(type, 32) || (value !== 0 && toStored(type, value) === undefined)) return false;
  if (mask && mask.kind !== "bool" && !isNumeric(mask, 32)) return false;
  try {
    for (let row = 0; row < items.length; row++) {
      const item = items[row];
      const start = (starts[row] as number) | 0;
      if (!Array.isArray(item) || !areIds(item as number[], start, start + (lengths[row] as number)))
        return false;
    }
    return true;
  } catch {
    return false;
  }
}

function open(target: Target, type: TypeInfo, dims: number[]): TypedArray {
  target.open(type, dims, 0);
  return target.storage.data as TypedArray;
}

export function stackTokens(batch: Batch, value: unknown, targets: readonly Target[]): void {
  const { items, starts, lengths, dims, atEnd, type, mask } = batch;
  const target = targets[0] as Target;
  const data = open(target, type, dims);
  const maskData = mask && open(targets[1] as Target, mask, dims.slice());
  const one = mask && toStored(mask, 1);
  const width = (dims[1] as number) | 0;
  // An id is the low word of a 64-bit integer, which so needs no BigInt.
  const isSplit = type.bits === 64 && type.kind !== "float";
  const to = isSplit ? new Int32Array(bufferOf(data), byteOffsetOf(data), 2 * items.length * width) : data;
  const hasHighWords = isSplit && Number(value) >>> 0 !== Number(value);

  if (maskData && targets[1]?.holds !== HOLDS_ZEROS) fill.call(maskData, toStored(mask, 0) as number);
  if (!Object.is(value, 0)) fill.call(data, toStored(type, value) as number);
  else if (target.holds !== HOLDS_ZEROS) fill.call(to, 0);
  for (let row = 0; row < items.length; row++) {
    const start = (starts[row] as number) | 0;
    const count = lengths[row] as number;
    const at = row * width + (atEnd ? width - count : 0);
    if (hasHighWords) fill.call(data, 0n, at, at + count);
    storeIds(items[row] as number[], start, start + count, to, at, isSplit ? 1 : 0);
    if (maskData) fill.call(maskData, one as number, at, at + count);
  }
}
