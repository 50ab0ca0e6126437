// Completes a feed with the type and dims that its model declares. `scanpad compile` copies the source text
// of these functions into its modules, so they may use each other and globals, and nothing else.
import type { DataType } from "../core/types.js";

type DeclaredDims = readonly (number | string)[] | undefined;

/** A declared type, and how its elements are stored. Empty where the model leaves the type open. */
export interface ArrayFormat {
  readonly type?: DataType;
  /** The classes that are read as this type, the usual one first. Plain arrays always are. */
  readonly arrays?: readonly { readonly name: string }[];
  /** How many entries of such an array one element takes, if not one: 2 for complex, 0.5 for 4 bits. */
  readonly entries?: number | undefined;
}

/**
 * The dims of a flat array of `length` entries, given the declared dims: 6 and ["batch", 3] give [2, 3].
 * If no dims fit, or several do, it returns a phrase for the error message instead.
 */
export function solveDims(length: number, declared: DeclaredDims, entries = 1): number[] | string {
  const count = Math.floor(length / entries);
  if (!declared) return [count];
  const fixed = declared.filter((dim) => typeof dim === "number");
  const open = declared.length - fixed.length;
  const fixedCount = fixed.includes(0) ? 0 : fixed.reduce((product, dim) => product * dim, 1);
  const rest = open === 0 || fixedCount === 0 ? 1 : Math.floor(count / fixedCount);
  // The last byte of a packed array may not be full.
  const fits = (multiple: number) => Math.ceil(multiple * fixedCount * entries) === length;
  if (!fits(rest)) return `has ${count} elements`;
  if (open > 0 && ((open > 1 && rest !== 1) || fits(rest - 1))) {
    return `is a bare array of ${count} elements, which leaves its shape open, so pass { data, dims }`;
  }
  return declared.map((dim) => (typeof dim === "number" ? dim : rest));
}

/**
 * Adds the declared type and dims to a feed that lacks them, so that it can be read as any other tensor
 * argument. The library validates the result, so an invalid feed is returned unchanged.
 */
export function completeFeed(
  feed: unknown,
  format: ArrayFormat,
  declared: DeclaredDims,
  mismatch: (problem: string) => Error,
): unknown {
  const isScalar = typeof feed !== "object" && typeof feed !== "function";
  const isBare = isScalar || Array.isArray(feed) || ArrayBuffer.isView(feed);
  const given = (isBare ? { data: isScalar ? [feed] : feed } : feed) as Record<string, unknown>;
  let type: unknown, data: unknown, dims: unknown;
  try {
    ({ type, data, dims } = given);
  } catch {
    return feed;
  }
  // Use the built-in getters, because a subclass may override `length` or its class name.
  const typedArrays = Object.getPrototypeOf(Int8Array.prototype);
  const className = Reflect.get(typedArrays, Symbol.toStringTag, data);
  if (!className && !Array.isArray(data)) return feed;
  const isOfFormat = !className || format.arrays?.some(({ name }) => name === className);
  if (type === undefined && isOfFormat) type = format.type;
  if (isBare) {
    // A plain array has one 4-bit value in each entry, where a typed array has two.
    const entries = !isOfFormat ? 1 : className ? format.entries : Math.ceil(format.entries ?? 1);
    const length = className ? Reflect.get(typedArrays, "length", data) : (data as unknown[]).length;
    dims = isScalar && !declared ? [] : solveDims(length, declared, entries);
    if (typeof dims === "string") throw mismatch(dims);
  }
  // The library refuses a view whose strides are not dense, so it must see them.
  const { stride, strides, offset, shape } = given;
  if (dims !== undefined) return { type, data, dims, stride, strides, offset, shape };
  const { width, height, channels } = given;
  return { type, data, width, height, channels, stride, strides, offset, shape };
}

/** Widens an int32 feed for an int64 input. */
export function toInt64(narrow: Int32Array): BigInt64Array<ArrayBuffer> {
  const wide = new BigInt64Array(Reflect.get(Int32Array.prototype, "length", narrow));
  // Write the low and high 32 bits separately, to avoid making a BigInt for each element.
  const halves = new Int32Array(wide.buffer);
  for (let i = 0; i < wide.length; i++) {
    halves[2 * i] = narrow[i] as number;
    halves[2 * i + 1] = (narrow[i] as number) >> 31;
  }
  return wide;
}
