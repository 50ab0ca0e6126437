import { within } from "../core/errors/error.js";
import { link } from "../core/runtime/runtime.js";
import type { Result } from "../core/tensor/result.js";
import type { DataType } from "../core/types.js";
import { extremaModule } from "../wasm/extrema.js";
import type { Operation } from "./operation.js";
import type { ScanInput, ScanOptions } from "./options.js";
import { scan } from "./scan.js";

let max: Operation | undefined;
let min: Operation | undefined;

/**
 * The running maximum along an axis. A NaN spreads. With `skipNaN` it is passed over, and the result is NaN
 * only until the first number.
 * @example
 * cummax(Float32Array.of(2, 1, 5, 3)); // Float32Array [2, 2, 5, 5]
 */
export function cummax<X extends ScanInput, T extends DataType | undefined = undefined>(
  x: X,
  options?: ScanOptions<T>,
): Result<X, T> {
  try {
    max ??= { address: link(extremaModule).maxOperation(), isExtreme: true };
    return scan(x, options, max) as Result<X, T>;
  } catch (error) {
    throw within("cummax", error);
  }
}

/**
 * The running minimum along an axis. A NaN spreads. With `skipNaN` it is passed over, and the result is NaN
 * only until the first number.
 * @example
 * cummin(Uint8Array.of(4, 7, 2, 3)); // Uint8Array [4, 4, 2, 2]
 */
export function cummin<X extends ScanInput, T extends DataType | undefined = undefined>(
  x: X,
  options?: ScanOptions<T>,
): Result<X, T> {
  try {
    min ??= { address: link(extremaModule).minOperation(), isExtreme: true };
    return scan(x, options, min) as Result<X, T>;
  } catch (error) {
    throw within("cummin", error);
  }
}
