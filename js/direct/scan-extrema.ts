import { within } from "../core/error.js";
import { link } from "../core/runtime.js";
import type { DataType } from "../types.js";
import extremaModule from "../wasm/generated/extrema.js";
import type { Result } from "./result.js";
import { scan } from "./scan.js";
import type { ScanInput, ScanOptions } from "./scan-options.js";

let max = 0;
let min = 0;

/**
 * The running maximum along an axis, from the type's lowest value. A NaN spreads, unless `skipNaN` is set.
 * @example
 * cummax(Float32Array.of(2, 1, 5, 3)); // Float32Array [2, 2, 5, 5]
 */
export function cummax<X extends ScanInput, T extends DataType | undefined = undefined>(
  x: X,
  options?: ScanOptions<T>,
): Result<X, T> {
  try {
    max ||= link(extremaModule).maxOperation();
    return scan(x, options, max) as Result<X, T>;
  } catch (error) {
    throw within("cummax", error);
  }
}

/**
 * The running minimum along an axis, from the type's highest value. A NaN spreads, unless `skipNaN` is set.
 * @example
 * cummin(Uint8Array.of(4, 7, 2, 3)); // Uint8Array [4, 4, 2, 2]
 */
export function cummin<X extends ScanInput, T extends DataType | undefined = undefined>(
  x: X,
  options?: ScanOptions<T>,
): Result<X, T> {
  try {
    min ||= link(extremaModule).minOperation();
    return scan(x, options, min) as Result<X, T>;
  } catch (error) {
    throw within("cummin", error);
  }
}
