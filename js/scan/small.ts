// The fast path for a scan that fits a window: one axis, in the input's own type.

import { link } from "../core/runtime/runtime.js";
import { isResident } from "../core/storage/allocations.js";
import { type ArrayClass, bufferOf, byteOffsetOf, isView, lengthOf, set } from "../core/storage/arrays.js";
import { toStored } from "../core/storage/elements.js";
import { views } from "../core/storage/memory.js";
import { bufferClassOf } from "../core/storage/node-buffers.js";
import type { Parts } from "../core/tensor/operand.js";
import { dataOf, deliver, fits } from "../core/tensor/small-calls.js";
import type { TypedArray } from "../core/types.js";
import {
  EXCLUSIVE,
  MAX_SMALL_SCAN_ROW_BYTES,
  REVERSE,
  SKIP_NAN,
  SMALL_SCAN_INITIAL,
  SMALL_SCAN_TILE,
  WINDOW_BYTES,
} from "../wasm/generated/abi.js";
import { scanModule } from "../wasm/scan.js";
import type { Operation } from "./operation.js";

/** Puts one value, or a typed array with one for each scan, in the workspace. Gives how many, or 0 for anything else. */
function putInitial(initial: unknown, arrayClass: ArrayClass, scans: number): number {
  const memory = views();
  const address = memory.workspace + SMALL_SCAN_INITIAL;
  if (fits(initial, arrayClass, scans)) {
    set.call(memory.part(arrayClass, address, scans), initial);
    return scans;
  }
  const stored = toStored(arrayClass.type, initial);
  if (stored === undefined) return 0;
  memory.part(arrayClass, address, 1)[0] = stored;
  return 1;
}

/** For arrays of equal length. The offsets are compared first, since `bufferOf` is slow for small arrays. */
function mayPartlyOverlap(first: unknown, second: unknown): boolean {
  return byteOffsetOf(first) !== byteOffsetOf(second) && bufferOf(first) === bufferOf(second);
}

/** Gives the result's array, or undefined if the call is not for the fast path. */
export function scanSmall(
  operation: Operation,
  flags: number,
  { data, arrayClass, type, dims }: Parts,
  out: unknown,
  axis: unknown,
  initial: unknown,
): TypedArray | undefined {
  if (!arrayClass || (type && type !== arrayClass.type) || flags & ~(EXCLUSIVE | REVERSE | SKIP_NAN))
    return undefined;
  // Only the general path can start an exclusive maximum with -Infinity and still give NaN for a leading gap.
  if (flags & EXCLUSIVE && flags & SKIP_NAN) return undefined;
  const to = out === undefined || isView(out) ? out : dataOf(out, arrayClass, dims ?? [lengthOf(data)]);
  const length = lengthOf(data);
  const { bits, kind } = arrayClass.type;
  // Narrow integers are scanned as 32-bit ones, and only their extrema are sure to fit their own type.
  if (bits < 32 && (!operation.isExtreme || kind === "float" || initial !== undefined)) return undefined;
  // A Buffer must give a Buffer, which only the general path makes.
  if (bits === 8 && out === undefined && bufferClassOf(data)) return undefined;
  const size = Math.max(bits >> 3, 4);
  if (length === 0 || length * size > WINDOW_BYTES || isResident(data)) return undefined;
  if (out !== undefined && to !== data && (!fits(to, arrayClass, length) || mayPartlyOverlap(data, to)))
    return undefined;

  let slabs = 1;
  let rows = length;
  let width = 1;
  if (dims) {
    const rank = dims.length;
    const given = axis === undefined && rank === 1 ? 0 : axis;
    if (typeof given !== "number" || (given | 0) !== given) return undefined;
    const index = given < 0 ? given + rank : given;
    // An axis out of range leaves `rows` at 0, so the call goes to the general path, which refuses it.
    rows = 0;
    for (let each = 0; each < rank; each++) {
      const dim = dims[each] as number;
      if (each === index) rows = dim;
      else if (each < index) slabs *= dim;
      else width *= dim;
    }
    if (slabs * rows * width !== length || width * size > MAX_SMALL_SCAN_ROW_BYTES) return undefined;
  } else if (axis !== undefined && axis !== 0 && axis !== -1) {
    return undefined;
  }

  const wasm = link(scanModule);
  const memory = views();
  const initialCount = initial === undefined ? 0 : putInitial(initial, arrayClass, slabs * width);
  if (initial !== undefined && initialCount === 0) return undefined;
  const tile = memory.part(arrayClass, memory.workspace + SMALL_SCAN_TILE, length);
  set.call(tile, data as TypedArray);
  wasm.scanSmall(
    memory.workspace,
    operation.address,
    flags,
    arrayClass.type.code,
    slabs,
    rows,
    width,
    initialCount,
  );
  return deliver(tile, to as TypedArray | undefined);
}
