// The conversions between element types that `set` cannot do, such as from int32 to int64.

import { WINDOW_BYTES } from "../../wasm/generated/abi.js";
import { classFor, lengthOf, partOf, set } from "../storage/arrays.js";
import type { TypeInfo } from "../storage/data-types.js";
import { views } from "../storage/memory.js";
import type { TypedArray } from "../types.js";
import { base } from "./runtime.js";

/** So many elements of any type fill at most half a window of the workspace. */
const PIECE_LENGTH = WINDOW_BYTES / 16;

/** Converts all of `from` as Cast does, into `to` from element `at` on. Neither may be a Float16Array. */
export function convertInto(
  to: TypedArray,
  at: number,
  toType: TypeInfo,
  from: TypedArray,
  fromType: TypeInfo,
): void {
  const { convert } = base();
  const memory = views();
  const [fromClass, toClass] = [classFor(fromType), classFor(toType)];
  const input = memory.workspace;
  const output = input + WINDOW_BYTES / 2;
  const length = lengthOf(from);
  for (let done = 0; done < length; done += PIECE_LENGTH) {
    const count = Math.min(PIECE_LENGTH, length - done);
    const piece = count === length ? from : partOf(from, fromClass.construct, done, count);
    set.call(memory.as(fromClass), piece, input / (fromType.bits >> 3));
    convert(fromType.code, toType.code, input, output, count);
    set.call(to, memory.part(toClass, output, count), at + done);
  }
}
