import type { Scalar, Tensor } from "../../core/types.js";
import { countOf, dataType, elementAt } from "../../library.js";
import { shortestFloat } from "../common/shortest-float.js";
import { haveSameBits, indicesOf } from "../common/tensors.js";
import { counted, excerpt, list, typeAndDims } from "../common/text.js";

export interface Tolerance {
  readonly rtol: number;
  readonly atol: number;
}

function isClose(got: number, want: number, { rtol, atol }: Tolerance): boolean {
  if (!Number.isFinite(want)) return Object.is(got, want);
  return Math.abs(got - want) <= atol + rtol * Math.abs(want);
}

/** How a result differs from the expected one, or undefined if it passes. Only floats have a tolerance. */
export function difference(got: Tensor, want: Tensor, tolerance: Tolerance): string | undefined {
  if (typeAndDims(got) !== typeAndDims(want)) return `got ${typeAndDims(got)}, expected ${typeAndDims(want)}`;
  if (haveSameBits(got, want)) return undefined;

  const { kind } = dataType(want.type);
  const isFloat = kind === "float" || kind === "complex";
  const parts = kind === "complex" ? [0, 1] : [0];
  const partsAt = (tensor: Tensor, index: number) =>
    parts.map((part) => elementAt(tensor, index * parts.length + part));
  const matches = (index: number) => {
    const wanted = partsAt(want, index);
    return partsAt(got, index).every((value, part) =>
      isFloat ? isClose(Number(value), Number(wanted[part]), tolerance) : value === wanted[part],
    );
  };

  const count = countOf(want.dims);
  let [first, wrong] = [0, 0];
  for (let index = 0; index < count; index++) {
    if (!matches(index) && wrong++ === 0) first = index;
  }
  if (wrong === 0) return undefined;

  const showPart = (value: Scalar) => {
    if (typeof value === "string") return excerpt(value);
    return isFloat ? shortestFloat(Number(value), want.type) : value;
  };
  const show = (tensor: Tensor) => partsAt(tensor, first).map(showPart).join(" + i * ");
  const place = list(indicesOf(first, want.dims));
  return `wrong at ${wrong} of ${counted(count, "element")}, first at ${place}: got ${show(got)}, expected ${show(want)}`;
}
