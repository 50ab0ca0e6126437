// Writes the padding of a batch, and its mask.

import { invalid } from "../core/errors/error.js";
import { showDims } from "../core/errors/show.js";
import { bytesOf } from "../core/storage/arrays.js";
import type { TypeInfo } from "../core/storage/data-types.js";
import { storesValues, toStored } from "../core/storage/elements.js";
import { readConstant } from "../core/tensor/constants.js";
import type { TypedArray } from "../core/types.js";
import type { Batch } from "./list.js";
import { placeOf } from "./rows.js";

/** What an array stores for the fill, or the bytes or strings to repeat. Undefined for all bits zero. */
export type Fill = number | bigint | Uint8Array | string[] | undefined;

/** All classes of typed array share this method. */
const fillArray = /* @__PURE__ */ (() =>
  Uint8Array.prototype.fill as unknown as (
    this: TypedArray,
    value: number | bigint | undefined,
    start?: number,
    end?: number,
  ) => void)();

/** Below this size of a row, one call that fills the whole batch is quicker than a call for each row. */
const MIN_LONG_ROW_BYTES = 1024;
/** `repeat` copies from a part this short, which stays in the cache. */
const MAX_REPEATED_BYTES = 2 ** 15;

export function readFill(value: unknown, { type, dims }: Batch): Fill {
  if (value === undefined) return undefined;
  const stored = storesValues(type) ? toStored(type, value) : undefined;
  if (stored !== undefined) return Object.is(Number(stored), 0) ? undefined : stored;
  const { storage, count } = readConstant(value, type, "value");
  if (count !== 1 && (dims.length === 2 || count !== dims.at(-1))) {
    throw invalid(
      `value has ${count} elements, but a batch of dims ${showDims(dims)} takes one, or one for each place on a last axis that is not the padded one`,
    );
  }
  // A getter may call `readConstant` again before the fill is used.
  return Array.isArray(storage.data) ? storage.data : bytesOf(storage.data).slice();
}

/** Fills `bytes` with whole copies of `pattern`. */
function repeat(bytes: Uint8Array, pattern: Uint8Array): void {
  if (bytes.length === 0) return;
  bytes.set(pattern);
  for (let done = pattern.length, part = done; done < bytes.length; done += part) {
    if (done <= MAX_REPEATED_BYTES) part = done;
    bytes.copyWithin(done, 0, part);
  }
}

/** Call this before the rows are written, since it may fill the whole of `data`. */
export function writePadding(batch: Batch, data: TypedArray, fill: Exclude<Fill, string[]>): void {
  if (typeof fill === "object") {
    repeat(bytesOf(data), fill);
    return;
  }
  const { lengths, width, step, atEnd, type } = batch;
  const stepBytes = step * (type.array?.BYTES_PER_ELEMENT as number);
  // Engines fill bytes quickest.
  const [array, value, entries] = fill === undefined ? [bytesOf(data), 0, stepBytes] : [data, fill, step];
  if (width * stepBytes < MIN_LONG_ROW_BYTES) {
    fillArray.call(array, value);
    return;
  }
  for (let row = 0; row < lengths.length; row++) {
    const length = lengths[row] as number;
    const start = row * width + (atEnd ? 0 : length);
    if (length < width) fillArray.call(array, value, start * entries, (start + width - length) * entries);
  }
}

/** Writes 1 at each step that has data, over a mask of zeros. */
export function writeMask(batch: Batch, mask: TypedArray, type: TypeInfo): void {
  const { lengths } = batch;
  const one = toStored(type, 1);
  for (let row = 0; row < lengths.length; row++) {
    const start = placeOf(batch, row);
    fillArray.call(mask, one, start, start + (lengths[row] as number));
  }
}
