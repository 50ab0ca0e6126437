// Stores the usual values of a plain array quickly. Each value is read once, checked and stored.
//
// A loop that has stored into several classes of typed array is many times slower from then on. So each loop
// here has one class to store into, or a DataView.
import type { TypedArray } from "../types.js";
import { bufferOf, byteLengthOf, byteOffsetOf } from "./arrays.js";
import type { TypeInfo } from "./data-types.js";

/** Stores a value that the loops leave alone in element `at`, or throws. */
export type StoreOther = (value: unknown, at: number) => void;

/** Stores `list[start]` to `list[end - 1]`, from element `at` on. */
export type StoreList = (list: ArrayLike<unknown>, start: number, end: number, at: number) => void;

const MAX_FLOAT32 = 3.4028234663852886e38;

function doubleStore(to: Float64Array, storeOther: StoreOther): StoreList {
  return (list, start, end, at) => {
    for (let i = start; i < end; i++, at++) {
      const value = list[i];
      if (typeof value === "number") to[at] = value;
      else storeOther(value, at);
    }
  };
}

function floatStore(to: Float32Array, storeOther: StoreOther): StoreList {
  return (list, start, end, at) => {
    for (let i = start; i < end; i++, at++) {
      const value = list[i];
      if (typeof value === "number" && !(Math.abs(value) > MAX_FLOAT32)) to[at] = value;
      else storeOther(value, at);
    }
  };
}

/** For integers of up to 32 bits, from `min` to `max`. */
function integerStore(
  to: DataView,
  bits: number,
  min: number,
  max: number,
  storeOther: StoreOther,
): StoreList {
  return (list, start, end, at) => {
    for (let i = start; i < end; i++, at++) {
      const value = list[i];
      if (typeof value !== "number" || (value | 0) !== value || value < min || value > max)
        storeOther(value, at);
      else if (bits === 32) to.setInt32(4 * at, value, true);
      else if (bits === 16) to.setInt16(2 * at, value, true);
      else to.setInt8(at, value);
    }
  };
}

/** For 64-bit integers. `words` has their halves, so that an int32 of at least `min` needs no BigInt. */
function wideStore(words: Int32Array, min: number, storeOther: StoreOther): StoreList {
  return (list, start, end, at) => storeWide(list, start, end, words, at | 0, min | 0, storeOther);
}

function storeWide(
  list: ArrayLike<unknown>,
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

/** The loop for `array`, which is of the usual class of `type`. Undefined if no loop here suits the type. */
export function numberStore(
  { kind, bits }: TypeInfo,
  array: TypedArray,
  storeOther: StoreOther,
): StoreList | undefined {
  if (kind === "float" && bits === 64) return doubleStore(array as Float64Array, storeOther);
  if (kind === "float" && bits === 32) return floatStore(array as Float32Array, storeOther);
  if (bits < 8 || (kind !== "int" && kind !== "uint" && kind !== "bool")) return undefined;
  const [buffer, offset, bytes] = [bufferOf(array), byteOffsetOf(array), byteLengthOf(array)];
  const valueBits = kind === "bool" ? 1 : Math.min(kind === "int" ? bits - 1 : bits, 31);
  const max = -1 >>> (32 - valueBits);
  const min = kind === "int" ? ~max : 0;
  return bits === 64
    ? wideStore(new Int32Array(buffer, offset, bytes / 4), min, storeOther)
    : integerStore(new DataView(buffer, offset, bytes), bits, min, max, storeOther);
}
