// Helpers for tensors that several commands use.

import type { Tensor } from "../../core/types.js";
import { bytesOf, countOf } from "../../library.js";

/** The indices, one for each axis, of the element at a row-major offset. */
export function indicesOf(offset: number, dims: readonly number[]): number[] {
  return dims.map((dim, axis) => Math.floor(offset / countOf(dims.slice(axis + 1))) % dim);
}

export function haveSameBits(a: Tensor, b: Tensor): boolean {
  if (a.type !== "string" && b.type !== "string")
    return Buffer.compare(bytesOf(a.data), bytesOf(b.data)) === 0;
  return a.data.length === b.data.length && a.data.every((text, index) => text === b.data[index]);
}
