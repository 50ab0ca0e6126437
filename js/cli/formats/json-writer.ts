// Standard JSON that loses nothing: integers have all their digits, and NaN and Infinity are strings.

import type { Scalar, Tensor } from "../../core/types.js";
import { countOf, dataType, elementAt } from "../../library.js";
import { shortestFloat } from "../common/shortest-float.js";
import { list, quote } from "../common/text.js";

const CHUNK_LENGTH = 2 ** 18;

function scalarJson(value: Scalar): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "number" && !Number.isFinite(value)) return `"${value}"`;
  // Python reads -0 as the integer zero.
  return Object.is(value, -0) ? "-0.0" : String(value);
}

/** Nested arrays with one row a line. An empty tensor of rank 2 or more needs its dims spelt out. */
export function* encodeJson(tensor: Tensor): Generator<string> {
  const { type, dims } = tensor;
  const count = countOf(dims);
  if (count === 0) return yield dims.length === 1 ? "[]" : `{"dims": ${list(dims)}, "data": []}`;

  const { kind } = dataType(type);
  const part = (index: number) => {
    const value = elementAt(tensor, index);
    return scalarJson(kind === "float" || kind === "complex" ? shortestFloat(Number(value), type) : value);
  };
  const element = (index: number) =>
    kind === "complex" ? list([part(2 * index), part(2 * index + 1)]) : part(index);
  const blockSizes = dims.map((_, axis) => countOf(dims.slice(axis))).reverse();

  let text = "[".repeat(dims.length) + element(0);
  for (let index = 1; index < count; index++) {
    const ended = blockSizes.findIndex((size) => index % size !== 0);
    text += ended === 0 ? ", " : `${"]".repeat(ended)},\n${"[".repeat(ended).padStart(dims.length)}`;
    text += element(index);
    if (text.length < CHUNK_LENGTH) continue;
    yield text;
    text = "";
  }
  yield text + "]".repeat(dims.length);
}

function isTensor(value: object): value is Tensor {
  return "data" in value && "dims" in value && Array.isArray(value.dims);
}

/** Any plain value, with BigInts and tensors. The outer `levels` have one item a line. */
export function toJson(value: unknown, levels = 0, indent = ""): string {
  if (typeof value !== "object" || value === null) return scalarJson(value as Scalar);
  if (isTensor(value)) {
    const data = countOf(value.dims) === 0 ? "[]" : [...encodeJson(value)].join("").replace(/\n */g, " ");
    return `{"type": ${quote(value.type)}, "dims": ${list(value.dims)}, "data": ${data}}`;
  }
  const inner = `${indent}  `;
  const isArray = Array.isArray(value);
  const items = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => (isArray ? "" : `${quote(key)}: `) + toJson(item, levels - 1, inner));
  const body =
    levels > 0 && items.length > 0 ? `\n${inner}${items.join(`,\n${inner}`)}\n${indent}` : items.join(", ");
  return isArray ? `[${body}]` : `{${body}}`;
}
