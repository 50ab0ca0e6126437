// The caption for a highlighted cell, such as `y[2] = 3 + 1 + 4 = 8`.
import type { Tensor } from "scanpad";
import { formatCells } from "../tensors/elements.js";
import { coordinatesOf, formatList, plural } from "../tensors/shape.js";
import { placeOf } from "../tensors/typed.js";
import { type Call, isScan, type Operation } from "./call.js";
import { initialOf } from "./sources.js";

const MAX_TERMS = 12;

const inputName = ({ x, lengths }: Call, index: number) =>
  `x${formatList(placeOf(index, { dims: x.dims, lengths }))}`;

function combine(op: Operation, terms: readonly unknown[]): string {
  if (op === "cummax" || op === "cummin") return `${op.slice("cum".length)}(${terms.join(", ")})`;
  return terms.join(op === "cumsum" ? " + " : " × ");
}

export function explainResult(call: Call, y: Tensor, index: number, sources: readonly number[]): string {
  const { op, x, args } = call;
  const name = `y${formatList(coordinatesOf(index, y.dims))}`;
  const value = formatCells(y)[index];
  const [source] = sources;
  if (source === undefined) return `${name} = ${value}, the ${isScan(op) ? "starting" : "fill"} value`;

  const inputs = formatCells(x);
  const terms = sources.map((from) => inputs[from]);
  if (args.reverse) terms.reverse();
  if (args.initial !== undefined) terms.unshift(`${initialOf(call, index)}`);
  if (terms.length > MAX_TERMS) terms.splice(MAX_TERMS - 2, terms.length - MAX_TERMS + 1, "…");
  return `${name} = ${terms.length > 1 ? combine(op, terms) : inputName(call, source)} = ${value}`;
}

export function explainInput(call: Call, index: number, uses: number): string {
  return `${inputName(call, index)} goes into ${plural(uses, "cell")} of y`;
}
