// The quick way for a scan that fits a window: one axis, in the input's own type of 32 or 64 bits.
import { type ArrayClass, set } from "../core/arrays.js";
import { toStored } from "../core/elements.js";
import { views } from "../core/memory.js";
import type { Parts } from "../core/operand.js";
import { link } from "../core/runtime.js";
import type { TypedArray } from "../types.js";
import {
  EXCLUSIVE,
  REVERSE,
  SMALL_SCAN_INITIAL,
  SMALL_SCAN_LONGEST_ROW,
  SMALL_SCAN_TILE,
  WINDOW_BYTES,
} from "../wasm/generated/abi.js";
import scanModule from "../wasm/generated/scan.js";
import { deliver, goesPlainly, plainLength } from "./small.js";

/** Gives the result's array, or undefined if the call is not for this way. */
export function scanSmall(
  operation: number,
  flags: number,
  input: Parts,
  out: Parts | undefined,
  axis: unknown,
  initial: unknown,
): TypedArray | undefined {
  const length = plainLength(input);
  if (length === 0 || (flags & ~(EXCLUSIVE | REVERSE)) !== 0) return undefined;
  const arrayClass = input.arrayClass as ArrayClass;
  const { type } = arrayClass;
  const size = type.bits >> 3;
  if (size < 4 || length * size > WINDOW_BYTES) return undefined;

  const { dims } = input;
  const rank = dims ? dims.length : 1;
  const given = axis === undefined && rank === 1 ? 0 : axis;
  if (!Number.isInteger(given) || (given as number) < -rank || (given as number) >= rank) return undefined;
  let slabs = 1;
  let rows = length;
  let width = 1;
  if (dims) {
    const index = (given as number) < 0 ? (given as number) + rank : (given as number);
    rows = dims[index] as number;
    for (let each = 0; each < index; each++) slabs *= dims[each] as number;
    for (let each = index + 1; each < rank; each++) width *= dims[each] as number;
  }
  if (width * size > SMALL_SCAN_LONGEST_ROW || !goesPlainly(input, out, length, dims)) return undefined;

  const wasm = link(scanModule);
  const memory = views();
  if (initial !== undefined) {
    const stored = toStored(type, initial);
    if (stored === undefined) return undefined;
    memory.part(arrayClass, memory.workspace + SMALL_SCAN_INITIAL, 1)[0] = stored;
  }
  const tile = memory.part(arrayClass, memory.workspace + SMALL_SCAN_TILE, length);
  set.call(tile, input.data as TypedArray);
  wasm.scanSmall(
    memory.workspace,
    operation,
    flags,
    type.code,
    slabs,
    rows,
    width,
    initial === undefined ? 0 : 1,
  );
  return deliver(tile, out);
}
