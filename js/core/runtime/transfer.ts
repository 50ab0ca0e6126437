// The arrays that are registered with the wasm, and the copies that it asks for between them and its memory.

import { type ArrayClass, bufferOf, byteLengthOf, byteOffsetOf, bytesOf, set } from "../storage/arrays.js";
import { views } from "../storage/memory.js";
import type { TypedArray } from "../types.js";
import { MIN_BULK_RUN_BYTES, moveLongRuns, moveShortRuns, type Runs } from "./copies.js";

interface HostArray {
  readonly data: TypedArray;
  readonly arrayClass: ArrayClass;
  bytes: Uint8Array | undefined;
  words: DataView | undefined;
}

export class HostArrays {
  /** Array n is at index n - 1, since 0 stands for the wasm memory. */
  readonly #arrays: HostArray[] = [];

  /** Gives the array's number. */
  add(data: TypedArray, arrayClass: ArrayClass): number {
    return this.#arrays.push({ data, arrayClass, bytes: undefined, words: undefined });
  }

  #bytesOf(array: number): Uint8Array {
    if (array === 0) return views().bytes;
    const entry = this.#arrays[array - 1] as HostArray;
    entry.bytes ??= bytesOf(entry.data);
    return entry.bytes;
  }

  #wordsOf(array: number): DataView {
    if (array === 0) return views().words;
    const entry = this.#arrays[array - 1] as HostArray;
    entry.words ??= new DataView(bufferOf(entry.data), byteOffsetOf(entry.data), byteLengthOf(entry.data));
    return entry.words;
  }

  /** Copies a whole array to or from the wasm memory. That needs no new view, which matters to small calls. */
  #copyWhole(array: number, address: number, bytes: number, inwards: boolean): boolean {
    const { data, arrayClass } = this.#arrays[array - 1] as HostArray;
    const size = arrayClass.type.bits >> 3;
    // `set` need not keep the bits of a Float16Array's NaN.
    if (bytes !== byteLengthOf(data) || address % size !== 0 || arrayClass.type.name === "float16")
      return false;
    if (inwards) set.call(views().as(arrayClass), data, address / size);
    else set.call(data, views().part(arrayClass, address, bytes / size));
    return true;
  }

  copy(to: number, toAt: number, from: number, fromAt: number, runs: Runs): void {
    const { bytes, count, rows, toRowStep, fromRowStep } = runs;
    if (count * rows === 1 && to === 0 && this.#copyWhole(from, toAt, bytes, true)) return;
    if (count * rows === 1 && from === 0 && this.#copyWhole(to, fromAt, bytes, false)) return;
    for (let row = 0; row < rows; row++, toAt += toRowStep, fromAt += fromRowStep) {
      if (bytes < MIN_BULK_RUN_BYTES)
        moveShortRuns(this.#wordsOf(to), toAt, this.#wordsOf(from), fromAt, runs);
      else moveLongRuns(this.#bytesOf(to), toAt, this.#bytesOf(from), fromAt, runs);
    }
  }
}
