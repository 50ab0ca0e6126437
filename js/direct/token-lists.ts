// The quick way for padSequences: plain lists of token ids.
//
// Only JavaScript can read a plain list, and that is most of the work. So each id is stored straight in
// its place, which takes half the time of a trip through the wasm. It refuses nothing: what is wrong, or
// only unusual, it leaves to the general way.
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

/** Every type of 32 bits or more holds these. It throws for a BigInt or a symbol. */
const isId = (value: unknown): boolean => ((value as number) & 0x7fffffff) === value;

/** Engines do not unroll, and their checks on each turn of a loop cost more than its body. */
function areIds(list: unknown[], start: number, end: number): boolean {
  let i = start;
  if (i < end && typeof list[i] !== "number") return false;
  for (; i < end - 3; i += 4) {
    if (!(isId(list[i]) && isId(list[i + 1]) && isId(list[i + 2]) && isId(list[i + 3]))) return false;
  }
  for (; i < end; i++) if (!isId(list[i])) return false;
  return true;
}

function storeIds(
  list: number[],
  start: number,
  end: number,
  to: TypedArray,
  at: number,
  step: number,
): void {
  let i = start;
  for (; i < end - 3; i += 4, at += 4 * step) {
    const first = list[i] as number;
    const second = list[i + 1] as number;
    const third = list[i + 2] as number;
    const fourth = list[i + 3] as number;
    to[at] = first;
    to[at + step] = second;
    to[at + 2 * step] = third;
    to[at + 3 * step] = fourth;
  }
  for (; i < end; i++, at += step) to[at] = list[i] as number;
}

const isNumeric = ({ kind, bits }: TypeInfo, leastBits: number): boolean =>
  bits >= leastBits && kind !== "string" && kind !== "complex";

/** Whether `stackTokens` can take the batch. */
export function areTokenLists({ items, starts, lengths, type, mask }: Batch, value: unknown): boolean {
  if (!isNumeric(type, 32) || toStored(type, value) === undefined) return false;
  if (mask && mask.kind !== "bool" && !isNumeric(mask, 32)) return false;
  try {
    for (let row = 0; row < items.length; row++) {
      const item = items[row];
      const start = starts[row] as number;
      if (!Array.isArray(item) || !areIds(item, start, start + (lengths[row] as number))) return false;
    }
    return true;
  } catch {
    return false;
  }
}

/** Opens the target, and sets all of it to `value`. */
function openFilled(target: Target, type: TypeInfo, dims: number[], value: unknown): TypedArray {
  target.open(type, dims, 0);
  const data = target.storage.data as TypedArray;
  if (target.holds !== HOLDS_ZEROS || !Object.is(value, 0)) fill.call(data, toStored(type, value) as number);
  return data;
}

export function stackTokens(batch: Batch, value: unknown, targets: readonly Target[]): void {
  const { items, starts, lengths, dims, atEnd, type, mask } = batch;
  // The mask first, so that `out` is untouched if there is no room for it.
  const maskData = mask && openFilled(targets[1] as Target, mask, dims.slice(), 0);
  const one = mask && toStored(mask, 1);
  const data = openFilled(targets[0] as Target, type, dims, value);
  // An id is the low word of a 64-bit integer, which so needs no BigInt.
  const step = type.bits === 64 && type.kind !== "float" ? 2 : 1;
  const width = dims[1] as number;
  const to = step === 2 ? new Int32Array(bufferOf(data), byteOffsetOf(data), 2 * items.length * width) : data;
  const hasHighWords = step === 2 && Number(value) >>> 0 !== Number(value);

  for (let row = 0; row < items.length; row++) {
    const start = starts[row] as number;
    const count = lengths[row] as number;
    const at = row * width + (atEnd ? width - count : 0);
    if (hasHighWords) fill.call(data, 0n, at, at + count);
    storeIds(items[row] as number[], start, start + count, to, step * at, step);
    if (maskData) fill.call(maskData, one as number, at, at + count);
  }
}
