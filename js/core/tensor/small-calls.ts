// What the fast paths for small scans and pads share.
//
// They copy a whole input into the workspace, make one call that cannot fail, and copy the result out.
// They throw no errors: a wrong or unusual call falls through to the general path. A user's getter may
// resize an array, so they read every property before they call `fits`.
import { isResident } from "../storage/allocations.js";
import { type ArrayClass, classOf, lengthOf, set, slice } from "../storage/arrays.js";
import type { TensorLike, TypedArray } from "../types.js";
import { hasStrides } from "./strides.js";
import { sameDims } from "./target.js";

/** The data of a tensor that has these dims, and the type that the class implies. Otherwise undefined. */
export function dataOf(tensor: unknown, arrayClass: ArrayClass, dims: readonly number[]): unknown {
  try {
    const { data, type, dims: own } = tensor as TensorLike;
    const hasType = type === undefined || type === arrayClass.type.name;
    return hasType && Array.isArray(own) && sameDims(dims, own) && !hasStrides(tensor as object)
      ? data
      : undefined;
  } catch {
    return undefined;
  }
}

/** Whether `data` is an ordinary array of this class and length. */
export function fits(data: unknown, arrayClass: ArrayClass, length: number): data is TypedArray {
  return classOf(data) === arrayClass && lengthOf(data) === length && !isResident(data);
}

/** Copies a result out of the workspace. */
export function deliver(result: TypedArray, to: TypedArray | undefined): TypedArray {
  if (to === undefined) return slice.call(result);
  set.call(to, result);
  return to;
}
