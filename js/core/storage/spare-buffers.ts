// Buffers for the arrays that a call needs only while it runs. Making a large one costs more than filling it.

import type { TypedArray } from "../types.js";
import { allocating, bufferOf } from "./arrays.js";
import type { ArrayConstructor } from "./data-types.js";

/** The spare buffers are few, and take no more than this together. */
const MAX_SPARE_BYTES = 2 ** 23;
const MAX_SPARE_BUFFERS = 8;

/** The latest is first. A borrowed buffer is not here, so a getter that calls scanpad again gets another. */
const spare: ArrayBufferLike[] = [];

/** An array that may hold anything. If it is never given back, it is collected as any other. */
export function borrowArray(construct: ArrayConstructor, length: number): TypedArray {
  const bytes = length * construct.BYTES_PER_ELEMENT;
  const index = spare.findIndex(({ byteLength }) => byteLength >= bytes && byteLength <= 4 * bytes);
  const buffer = index < 0 ? allocating(bytes, () => new ArrayBuffer(bytes)) : spare.splice(index, 1)[0];
  return new construct(buffer as ArrayBufferLike, 0, length);
}

/** `array` is from `borrowArray`, and nothing may use it after this. */
export function giveBack(array: TypedArray): void {
  const buffer = bufferOf(array);
  if (buffer.byteLength > MAX_SPARE_BYTES) return;
  spare.unshift(buffer);
  let total = 0;
  for (const { byteLength } of spare) total += byteLength;
  while (total > MAX_SPARE_BYTES || spare.length > MAX_SPARE_BUFFERS)
    total -= (spare.pop() as ArrayBufferLike).byteLength;
}
