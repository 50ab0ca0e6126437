// toSource, which needs no wasm.

import { invalid, within } from "../core/errors/error.js";
import { show } from "../core/errors/show.js";
import { checkAttached, classOf } from "../core/storage/arrays.js";
import { isList } from "../core/tensor/arguments.js";
import type { TypedArray } from "../core/types.js";

/** Where the picture lies in a result of `padImage`. */
export interface Placement {
  /** The column where the picture's left edge lies. It is negative after a crop. */
  left: number;
  /** The row where its top edge lies. */
  top: number;
  /** The scaled width over the original width, or 1. */
  scaleX: number;
  /** The scaled height over the original height, or 1. */
  scaleY: number;
}

export function readPlacement(result: unknown, name: keyof Placement): number {
  const value = (result as Partial<Placement> | undefined)?.[name] as number;
  if (Number.isFinite(value) && (value > 0 || !name.startsWith("scale"))) return value;
  throw invalid(`result.${name} is ${show(value)}; the first argument must be what padImage returned`);
}

function mapBack(result: unknown, coordinates: unknown): Float64Array<ArrayBuffer> {
  const offsets = [readPlacement(result, "left"), readPlacement(result, "top")];
  const scales = [readPlacement(result, "scaleX"), readPlacement(result, "scaleY")];
  if (!isList(coordinates))
    throw invalid(`coordinates is ${show(coordinates)}, and must be a flat list of x, y pairs`);
  if (classOf(coordinates)) checkAttached(coordinates as TypedArray, "coordinates");
  const mapped = new Float64Array(coordinates.length);
  for (let index = 0; index < mapped.length; index++) {
    const value = coordinates[index];
    if (typeof value !== "number" && typeof value !== "bigint")
      throw invalid(
        `coordinates[${index}] is ${show(value)}, and must be a number in a flat list of x, y pairs`,
      );
    mapped[index] = (Number(value) - (offsets[index & 1] as number)) / (scales[index & 1] as number);
  }
  if (mapped.length % 2 === 0) return mapped;
  throw invalid(`coordinates has ${mapped.length} numbers, and must hold whole x, y pairs`);
}

/**
 * Maps x, y pairs from a result of `padImage` back to the original picture's pixels. A box is two pairs, its
 * corners. Nothing is rounded or clipped.
 * @example
 * const input = padImage(image, options);
 * const [x1, y1, x2, y2] = toSource(input, [100, 150, 300, 400]);
 */
export function toSource(
  result: Readonly<Placement>,
  coordinates: readonly number[] | TypedArray,
): Float64Array<ArrayBuffer> {
  try {
    return mapBack(result, coordinates);
  } catch (error) {
    throw within("toSource", error);
  }
}
