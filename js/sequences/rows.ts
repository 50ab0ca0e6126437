// Writes the kept part of each sequence into its row of the batch, and leaves the padding alone.

import { invalid } from "../core/errors/error.js";
import { convertInto } from "../core/runtime/convert.js";
import { moveRun } from "../core/runtime/copies.js";
import { allocationOf, isResident } from "../core/storage/allocations.js";
import { bufferOf, bytesOf, checkAttached, lengthOf, partOf, set } from "../core/storage/arrays.js";
import type { ArrayConstructor, TypeInfo } from "../core/storage/data-types.js";
import { cannotHold, listStore } from "../core/storage/elements.js";
import { readOperand, type Storage } from "../core/tensor/operand.js";
import { apartFrom, isShared, sharesOffsets } from "../core/tensor/overlap.js";
import type { TypedArray } from "../core/types.js";
import { type Batch, labelOf } from "./list.js";

/** The step of the whole batch at which a row's data starts. */
export function placeOf({ width, atEnd, lengths }: Batch, row: number): number {
  return row * width + (atEnd ? width - (lengths[row] as number) : 0);
}

/** Stores the sequences that are plain lists. Their getters may run any code. */
export function storeLists(batch: Batch, data: TypedArray | string[]): void {
  const { arrays, starts, lengths, step, type } = batch;
  let row = 0;
  const store = listStore(type, data, (value, at) => {
    const list = starts[row] ? `what is kept of ${labelOf(row)}` : labelOf(row);
    throw cannotHold(type, value, `element ${at - placeOf(batch, row) * step} of ${list}`);
  });
  for (; row < arrays.length; row++) {
    const list = arrays[row];
    if (!Array.isArray(list)) continue;
    const start = (starts[row] as number) * step;
    store(list, start, start + (lengths[row] as number) * step, placeOf(batch, row) * step);
  }
}

/**
 * Refuses a typed array that a getter has shortened or disposed of, or that overlaps `out`. One that may
 * overlap it unseen, in shared memory, is replaced by a copy. No code of the caller's may run after this.
 */
export function checkArrays({ arrays, starts, lengths, step }: Batch, out: Storage | undefined): void {
  const outBuffer = out && bufferOf(out.data);
  const isOutShared = out !== undefined && isShared(out);
  let previous: unknown;
  let previousRow = 0;
  for (let row = 0; row < arrays.length; row++) {
    const array = arrays[row] as TypedArray;
    if (Array.isArray(array)) continue;
    const length = lengthOf(array);
    if (length === 0) checkAttached(array, labelOf(row));
    if (length < ((starts[row] as number) + (lengths[row] as number)) * step)
      throw invalid(`${labelOf(row)} was resized during the call`);
    if (array === previous) {
      arrays[row] = arrays[previousRow] as TypedArray;
      continue;
    }
    previous = array;
    previousRow = row;
    if (isResident(array)) allocationOf(array, labelOf(row));
    if (!out) continue;
    if (bufferOf(array) === outBuffer) {
      if (sharesOffsets(array, out.data as TypedArray))
        throw invalid(`out overlaps ${labelOf(row)}, and must be apart from it`);
    } else if (isOutShared && sharesOffsets(array, out.data as TypedArray)) {
      arrays[row] = apartFrom(out, readOperand(array, labelOf(row))).storage.data;
    }
  }
}

/** Whether `set` can convert to and from the type: its entries are its elements, and are numbers. */
function isNumber({ kind, bits }: TypeInfo): boolean {
  return kind === "float" ? bits >= 32 : kind !== "bool" && bits <= 32;
}

/** The rows of a column are parts of one array, and moving their bytes spares some engines a view of each. */
function copyColumn(batch: Batch, to: Uint8Array, from: Uint8Array): void {
  const { starts, lengths } = batch;
  const size = batch.type.bits >> 3;
  for (let row = 0; row < lengths.length; row++)
    moveRun(
      to,
      placeOf(batch, row) * size,
      from,
      (starts[row] as number) * size,
      (lengths[row] as number) * size,
    );
}

/** Copies the sequences that are typed arrays. `data` is of the usual class of the batch's type. */
export function copyArrays(batch: Batch, data: TypedArray): void {
  const { arrays, types, starts, lengths, step, type } = batch;
  if (batch.isColumn && types[0] === type) {
    copyColumn(batch, bytesOf(data), bytesOf(arrays[0] as TypedArray));
    return;
  }
  for (let row = 0; row < arrays.length; row++) {
    const array = arrays[row] as TypedArray;
    const count = (lengths[row] as number) * step;
    if (count === 0 || Array.isArray(array)) continue;
    const own = types[row] as TypeInfo;
    const at = placeOf(batch, row) * step;
    // A Float16Array is read as its bits.
    const kept =
      count === lengthOf(array) && own.name !== "float16"
        ? array
        : partOf(array, own.array as ArrayConstructor, (starts[row] as number) * step, count);
    if (own === type || (isNumber(own) && isNumber(type))) set.call(data, kept, at);
    else convertInto(data, at, type, kept, own);
  }
}
