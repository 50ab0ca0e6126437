// How a feed is read by what its model declares. `scanpad compile` writes the text of these functions
// into its modules, so they may use each other and globals, and nothing else.
import type { DataType } from "../types.js";

type DeclaredDims = readonly (number | string)[] | undefined;

/** A declared type, and how its elements are stored. Empty where the model leaves the type open. */
export interface Form {
  readonly type?: DataType;
  /** The classes that are read as this type, the usual one first. Plain arrays always are. */
  readonly arrays?: readonly { readonly name: string }[];
  /** How many entries of such an array one element takes, if not one: 2 for complex, 0.5 for 4 bits. */
  readonly entries?: number | undefined;
}

/**
 * The one reading of an array of `length` entries that the declared dims leave: [2, 3] for 6 and
 * ["batch", 3]. If there is none, or more than one, it gives that problem in words.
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
 * Gives a feed the type and dims that it leaves to the model, so that it can be read as any tensor
 * argument is. That reading makes the checks, so what makes no sense here is passed on as it came.
 */
export function completeFeed(
  feed: unknown,
  form: Form,
  declared: DeclaredDims,
  misfit: (problem: string) => Error,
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
  // By the built-in getters, which a subclass cannot change.
  const typedArrays = Object.getPrototypeOf(Int8Array.prototype);
  const className = Reflect.get(typedArrays, Symbol.toStringTag, data);
  if (!className && !Array.isArray(data)) return feed;
  const isOfForm = !className || form.arrays?.some(({ name }) => name === className);
  if (type === undefined && isOfForm) type = form.type;
  if (isBare) {
    // Plain values are never packed.
    const entries = !isOfForm ? 1 : className ? form.entries : Math.ceil(form.entries ?? 1);
    const length = className ? Reflect.get(typedArrays, "length", data) : (data as unknown[]).length;
    dims = isScalar && !declared ? [] : solveDims(length, declared, entries);
    if (typeof dims === "string") throw misfit(dims);
  }
  // The library refuses a view whose strides are not dense, so it must see them.
  const { stride, strides, offset, shape } = given;
  if (dims !== undefined) return { type, data, dims, stride, strides, offset, shape };
  const { width, height, channels } = given;
  return { type, data, width, height, channels, stride, strides, offset, shape };
}

/** For an int64 input, which also takes int32. */
export function toInt64(narrow: Int32Array): BigInt64Array<ArrayBuffer> {
  const wide = new BigInt64Array(Reflect.get(Int32Array.prototype, "length", narrow));
  // By halves, which makes no BigInt.
  const halves = new Int32Array(wide.buffer);
  for (let i = 0; i < wide.length; i++) {
    halves[2 * i] = narrow[i] as number;
    halves[2 * i + 1] = (narrow[i] as number) >> 31;
  }
  return wide;
}
