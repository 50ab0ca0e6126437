// Stores the usual values of a plain array quickly. Each value is read once, checked and stored.
//
// A loop is several times slower once it has stored into many classes of typed array, or has read lists of
// other things than numbers. So each kind of value has a loop of its own, whose stores meet few classes.
// The loops take four values at a time, since an engine's checks on each iteration cost more than the body.
import type { TypedArray } from "../types.js";
import { byteLengthOf, partOf } from "./arrays.js";
import type { TypeInfo } from "./data-types.js";

/** Stores any value in element `at`, slowly, or refuses it. */
export type StoreOther = (value: unknown, at: number) => void;

/** Stores `list[start]` to `list[end - 1]`, from element `at` on. */
export type StoreList = (list: readonly unknown[], start: number, end: number, at: number) => void;

const MAX_FLOAT32 = 3.4028234663852886e38;

const isNumber = (value: unknown): value is number => typeof value === "number";
const isFloat = (value: unknown): value is number =>
  typeof value === "number" && !(Math.abs(value) > MAX_FLOAT32);
const isInt32From = (value: unknown, min: number): value is number =>
  typeof value === "number" && (value | 0) === value && value >= min;
const isWithin = (value: unknown, min: number, max: number): value is number =>
  isInt32From(value, min) && value <= max;

function storeFour(storeOther: StoreOther, at: number, a: unknown, b: unknown, c: unknown, d: unknown): void {
  storeOther(a, at);
  storeOther(b, at + 1);
  storeOther(c, at + 2);
  storeOther(d, at + 3);
}

function storeDoubles(
  list: readonly unknown[],
  i: number,
  end: number,
  at: number,
  to: Float64Array,
  storeOther: StoreOther,
): void {
  for (; i < end - 3; i += 4, at += 4) {
    const a = list[i];
    const b = list[i + 1];
    const c = list[i + 2];
    const d = list[i + 3];
    if (isNumber(a) && isNumber(b) && isNumber(c) && isNumber(d)) {
      to[at] = a;
      to[at + 1] = b;
      to[at + 2] = c;
      to[at + 3] = d;
    } else storeFour(storeOther, at, a, b, c, d);
  }
  for (; i < end; i++, at++) storeOther(list[i], at);
}

function storeFloats(
  list: readonly unknown[],
  i: number,
  end: number,
  at: number,
  to: Float32Array,
  storeOther: StoreOther,
): void {
  for (; i < end - 3; i += 4, at += 4) {
    const a = list[i];
    const b = list[i + 1];
    const c = list[i + 2];
    const d = list[i + 3];
    if (isFloat(a) && isFloat(b) && isFloat(c) && isFloat(d)) {
      to[at] = a;
      to[at + 1] = b;
      to[at + 2] = c;
      to[at + 3] = d;
    } else storeFour(storeOther, at, a, b, c, d);
  }
  for (; i < end; i++, at++) storeOther(list[i], at);
}

/** Stores the int32 values from `min` to `max`. `to` is a signed array, so the stores meet at most three classes. */
function storeIntegers(
  list: readonly unknown[],
  i: number,
  end: number,
  at: number,
  to: TypedArray,
  min: number,
  max: number,
  storeOther: StoreOther,
): void {
  for (; i < end - 3; i += 4, at += 4) {
    const a = list[i];
    const b = list[i + 1];
    const c = list[i + 2];
    const d = list[i + 3];
    if (isWithin(a, min, max) && isWithin(b, min, max) && isWithin(c, min, max) && isWithin(d, min, max)) {
      to[at] = a;
      to[at + 1] = b;
      to[at + 2] = c;
      to[at + 3] = d;
    } else storeFour(storeOther, at, a, b, c, d);
  }
  for (; i < end; i++, at++) {
    const value = list[i];
    if (isWithin(value, min, max)) to[at] = value;
    else storeOther(value, at);
  }
}

function storeHalves(words: Int32Array, at: number, value: number): void {
  words[at << 1] = value;
  words[(at << 1) + 1] = value >> 31;
}

/** Stores the int32 values from `min` up as 64-bit integers. `words` has their halves, so they need no BigInt. */
function storeWide(
  list: readonly unknown[],
  i: number,
  end: number,
  at: number,
  words: Int32Array,
  min: number,
  storeOther: StoreOther,
): void {
  for (; i < end - 3; i += 4, at += 4) {
    const a = list[i];
    const b = list[i + 1];
    const c = list[i + 2];
    const d = list[i + 3];
    if (isInt32From(a, min) && isInt32From(b, min) && isInt32From(c, min) && isInt32From(d, min)) {
      storeHalves(words, at, a);
      storeHalves(words, at + 1, b);
      storeHalves(words, at + 2, c);
      storeHalves(words, at + 3, d);
    } else storeFour(storeOther, at, a, b, c, d);
  }
  for (; i < end; i++, at++) {
    const value = list[i];
    if (isInt32From(value, min)) storeHalves(words, at, value);
    else storeOther(value, at);
  }
}

/** The loop for lists of numbers, or undefined if none suits `type`. `array` is of the type's usual class. */
export function numberStore(
  { kind, bits }: TypeInfo,
  array: TypedArray,
  storeOther: StoreOther,
): StoreList | undefined {
  if (kind === "float" && bits === 64)
    return (list, start, end, at) => storeDoubles(list, start, end, at, array as Float64Array, storeOther);
  if (kind === "float" && bits === 32)
    return (list, start, end, at) => storeFloats(list, start, end, at, array as Float32Array, storeOther);
  if (bits < 8 || (kind !== "int" && kind !== "uint" && kind !== "bool")) return undefined;
  const valueBits = kind === "bool" ? 1 : Math.min(kind === "int" ? bits - 1 : bits, 31);
  const max = -1 >>> (32 - valueBits);
  const min = kind === "int" ? ~max : 0;
  const Signed = bits === 8 ? Int8Array : bits === 16 ? Int16Array : Int32Array;
  const to = partOf(array, Signed, 0, byteLengthOf(array) / Signed.BYTES_PER_ELEMENT);
  return bits === 64
    ? (list, start, end, at) => storeWide(list, start, end, at | 0, to as Int32Array, min | 0, storeOther)
    : (list, start, end, at) => storeIntegers(list, start, end, at, to, min | 0, max | 0, storeOther);
}

/** The loop for lists of BigInts, or undefined unless `type` is int64. */
export function bigIntStore(
  type: TypeInfo,
  array: TypedArray,
  storeOther: StoreOther,
): StoreList | undefined {
  if (type.name !== "int64") return undefined;
  return (list, start, end, at) => {
    for (let i = start; i < end; i++, at++) {
      const value = list[i];
      if (typeof value === "bigint" && BigInt.asIntN(64, value) === value) array[at] = value;
      else storeOther(value, at);
    }
  };
}
