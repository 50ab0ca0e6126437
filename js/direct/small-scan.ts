// The quick way for a scan that fits a window: one axis, in the input's own type of 32 or 64 bits.
import { isWasmMemory } from "../core/allocations.js";
import { type ArrayClass, bufferOf, classOf, lengthOf, set } from "../core/arrays.js";
import { toStored } from "../core/elements.js";
import { views } from "../core/memory.js";
import type { Parts } from "../core/operand.js";
import { link } from "../core/runtime.js";
import type { TypedArray } from "../types.js";
import {
  EXCLUSIVE,
  REVERSE,
  SKIP_NAN,
  SMALL_SCAN_INITIAL,
  SMALL_SCAN_LONGEST_ROW,
  SMALL_SCAN_TILE,
  WINDOW_BYTES,
} from "../wasm/generated/abi.js";
import scanModule from "../wasm/generated/scan.js";
import { deliver, goesPlainly, plainLength } from "./small.js";

/** Puts one value, or a typed array with one for each scan, in the workspace. Gives how many, or 0 for anything else. */
function putInitial(initial: unknown, arrayClass: ArrayClass, scans: number): number {
  const memory = views();
  const address = memory.workspace + SMALL_SCAN_INITIAL;
  if (classOf(initial) === arrayClass && lengthOf(initial) === scans && !isWasmMemory(bufferOf(initial))) {
    set.call(memory.part(arrayClass, address, scans), initial as TypedArray);
    return scans;
  }
  const stored = toStored(arrayClass.type, initial);
  if (stored === undefined) return 0;
  memory.part(arrayClass, address, 1)[0] = stored;
  return 1;
}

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
  if (length === 0 || (flags & ~(EXCLUSIVE | REVERSE | SKIP_NAN)) !== 0) return undefined;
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
  const initialCount = initial === undefined ? 0 : putInitial(initial, arrayClass, slabs * width);
  if (initial !== undefined && initialCount === 0) return undefined;
  const tile = memory.part(arrayClass, memory.workspace + SMALL_SCAN_TILE, length);
  set.call(tile, input.data as TypedArray);
  wasm.scanSmall(memory.workspace, operation, flags, type.code, slabs, rows, width, initialCount);
  return deliver(tile, out);
}
