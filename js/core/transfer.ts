// The copies that the wasm asks for, between its memory and the arrays that are lent to it.
// C++ decides what goes where; this only moves bytes.
import type { TypedArray } from "../types.js";
import { type ArrayClass, byteLengthOf, bytesOf, set } from "./arrays.js";
import { views } from "./memory.js";

/** Runs of fewer bytes, or fewer words, are quicker by a loop than by `set` on a new view. */
const SHORT_RUN = 32;

interface Lent {
  readonly data: TypedArray;
  readonly arrayClass: ArrayClass;
  bytes: Uint8Array | undefined;
  words: Int32Array | undefined;
}

function copyWords(
  to: Int32Array,
  toAt: number,
  from: Int32Array,
  fromAt: number,
  run: number,
  count: number,
  toStep: number,
  fromStep: number,
): void {
  for (let i = 0; i < count; i++, toAt += toStep, fromAt += fromStep) {
    for (let j = 0; j < run; j++) to[toAt + j] = from[fromAt + j] as number;
  }
}

export class LentArrays {
  /** Array n is at index n - 1, since 0 stands for the wasm memory. */
  readonly #arrays: Lent[] = [];

  /** Gives the array's number. */
  add(data: TypedArray, arrayClass: ArrayClass): number {
    return this.#arrays.push({ data, arrayClass, bytes: undefined, words: undefined });
  }

  #bytesAt(array: number): Uint8Array {
    if (array === 0) return views().bytes;
    const entry = this.#arrays[array - 1] as Lent;
    entry.bytes ??= bytesOf(entry.data);
    return entry.bytes;
  }

  /** Integers, so that no NaN is changed on the way. Undefined if the array is not aligned for them. */
  #wordsAt(array: number): Int32Array | undefined {
    if (array === 0) return new Int32Array(views().buffer);
    const entry = this.#arrays[array - 1] as Lent;
    const { buffer, byteOffset, length } = this.#bytesAt(array);
    if (byteOffset % 4 === 0) entry.words ??= new Int32Array(buffer, byteOffset, length >>> 2);
    return entry.words;
  }

  /** A whole array to or from the wasm memory needs no new view, which matters to small calls. */
  #copyWhole(array: number, address: number, bytes: number, inwards: boolean): boolean {
    const { data, arrayClass } = this.#arrays[array - 1] as Lent;
    const size = arrayClass.type.bits >> 3;
    if (bytes !== byteLengthOf(data) || address % size !== 0 || arrayClass.type.name === "float16")
      return false;
    if (inwards) set.call(views().as(arrayClass), data, address / size);
    else set.call(data, views().part(arrayClass, address, bytes / size));
    return true;
  }

  copy(
    toArray: number,
    toAt: number,
    fromArray: number,
    fromAt: number,
    bytes: number,
    count: number,
    toStep: number,
    fromStep: number,
  ): void {
    if (count === 1 && toArray === 0 && this.#copyWhole(fromArray, toAt, bytes, true)) return;
    if (count === 1 && fromArray === 0 && this.#copyWhole(toArray, fromAt, bytes, false)) return;

    // A source that stands still needs only one view.
    const isShort = bytes < (fromStep === 0 ? SHORT_RUN : 4 * SHORT_RUN);
    if (isShort && count > 1 && ((toAt | fromAt | bytes | toStep | fromStep) & 3) === 0) {
      const to = this.#wordsAt(toArray);
      const from = this.#wordsAt(fromArray);
      // A step of 2 GiB or more arrives wrapped, so it is left to the loop below.
      if (to && from && Math.max(to.length, from.length) < 2 ** 29) {
        copyWords(to, toAt >>> 2, from, fromAt >>> 2, bytes >> 2, count, toStep >> 2, fromStep >> 2);
        return;
      }
    }
    const to = this.#bytesAt(toArray);
    const from = this.#bytesAt(fromArray);
    // A constructor makes a view sooner than `subarray` does.
    const { buffer, byteOffset } = from;
    let run: Uint8Array | undefined;
    for (let i = 0; i < count; i++, toAt = (toAt + toStep) >>> 0, fromAt = (fromAt + fromStep) >>> 0) {
      if (bytes < SHORT_RUN) {
        for (let j = 0; j < bytes; j++) to[toAt + j] = from[fromAt + j] as number;
      } else if (to === from) {
        to.copyWithin(toAt, fromAt, fromAt + bytes);
      } else {
        if (!run || fromStep !== 0) run = new Uint8Array(buffer, byteOffset + fromAt, bytes);
        to.set(run, toAt);
      }
    }
  }
}
