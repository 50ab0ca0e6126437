// Helpers for tensors that several commands use.

import type { DataType, Tensor } from "../../core/types.js";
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

/** The shortest decimal that rounds to `value` in `type`: 0.1 for a float32's 0.100000001. */
export function shortestFloat(value: number, type: DataType): number {
  if (type === "float64" || type === "complex128" || value === 0 || !Number.isFinite(value)) return value;
  // Six digits always survive a float32, so a shorter form shows as trailing zeros. Nine always suffice.
  for (let digits = 6; ; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) === value || digits === 9) return candidate;
  }
}
