// What the quick ways for small scans and pads share.
//
// They copy a whole input into the workspace, make one call that cannot fail, and copy the result out.
// They refuse nothing: what is wrong, or only unusual, they leave to the general way.
import { isWasmMemory } from "../core/allocations.js";
import { type ArrayClass, bufferOf, lengthOf, set, slice } from "../core/arrays.js";
import { countOf } from "../core/elements.js";
import { bufferClassOf } from "../core/node-buffers.js";
import type { Parts } from "../core/operand.js";
import { sameDims } from "../core/target.js";
import type { TypedArray } from "../types.js";

/** The length of a typed array that is of the type its class implies and fits its dims, or else 0. */
export function plainLength({ data, arrayClass, type, dims }: Parts): number {
  if (!arrayClass || (type && type !== arrayClass.type)) return 0;
  const length = lengthOf(data);
  return dims && countOf(dims) !== length ? 0 : length;
}

/**
 * Whether a result of this length and these dims can go to `out`, or to a new array, with no more thought.
 * `dims` is undefined for rank 1.
 */
export function goesPlainly(
  input: Parts,
  out: Parts | undefined,
  length: number,
  dims: readonly number[] | undefined,
): boolean {
  const buffer = bufferOf(input.data);
  if (isWasmMemory(buffer)) return false;
  if (!out) return (input.arrayClass as ArrayClass).type.bits > 8 || !bufferClassOf(input.data);
  if (out.arrayClass !== input.arrayClass || plainLength(out) !== length) return false;
  if (out.dims && !(dims ? sameDims(out.dims, dims) : out.dims.length === 1)) return false;
  if (out.data === input.data) return true;
  const outBuffer = bufferOf(out.data);
  return outBuffer !== buffer && !isWasmMemory(outBuffer);
}

/** Copies a result out of the workspace. */
export function deliver(result: TypedArray, out: Parts | undefined): TypedArray {
  if (!out) return slice.call(result);
  set.call(out.data as TypedArray, result);
  return out.data as TypedArray;
}
