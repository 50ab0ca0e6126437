// Other libraries' views, such as an ndarray's transpose, whose data is not in row-major order.

import { invalid } from "../errors/error.js";
import { show } from "../errors/show.js";
import { countOf } from "../storage/elements.js";
import { isList, readDims } from "./arguments.js";

/** ndarray and zarrita say `stride`; stdlib and Pyodide say `strides`. All count elements. */
interface View {
  readonly shape?: unknown;
  readonly stride?: unknown;
  readonly strides?: unknown;
  readonly offset?: unknown;
}

/** A tensor of transformers.js has a method called `stride`, which does not count. */
export function hasStrides(tensor: object): boolean {
  const { stride, strides } = tensor as View;
  return isList(strides) || isList(stride) || typeof stride === "number";
}

/** Refuses a view unless reading its data from the start, in row-major order, gives its elements. */
export function checkDense(view: object, givenDims: readonly number[] | undefined, label: string): void {
  const { shape, stride, strides, offset = 0 } = view as View;
  const dims = givenDims ?? (shape === undefined ? [] : readDims(shape, label, ".shape"));
  // A single number is the stride of the first axis, as for a picture's rows.
  const steps = isList(strides) ? strides : isList(stride) ? stride : [stride];
  const isDense = (dim: number, axis: number) =>
    dim === 1 || axis >= steps.length || Number(steps[axis]) === countOf(dims.slice(axis + 1));
  if (dims.includes(0) || (Number(offset) === 0 && dims.every(isDense))) return;
  const advice = typeof stride === "number" ? ", or give a picture with padded rows to padImage" : "";
  throw invalid(
    `${label} is a view with strides ${show(Array.from(steps))} and offset ${show(offset)}, so its data is not its elements in row-major order; copy the elements into a new array first${advice}`,
  );
}
