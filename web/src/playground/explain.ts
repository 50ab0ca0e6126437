// Says in words what a lit cell has to do with the others.
import type { Tensor } from "scanpad";
import { formatCells } from "../tensors/elements.js";
import { coordinatesOf, formatList, plural } from "../tensors/shape.js";
import type { Call } from "./call.js";

const MAX_TERMS = 12;

const cellName = (name: string, index: number, { dims }: Tensor) =>
  name + formatList(coordinatesOf(index, dims));

export function explainResult(
  { op, x, args }: Call,
  y: Tensor,
  index: number,
  sources: readonly number[],
): string {
  const name = cellName("y", index, y);
  const value = formatCells(y)[index];
  const [source] = sources;
  if (source === undefined) return `${name} = ${value}, the ${op === "pad" ? "fill" : "starting"} value`;
  if (op === "pad") return `${name} = ${cellName("x", source, x)} = ${value}`;

  const inputs = formatCells(x);
  const terms = sources.map((from) => inputs[from]);
  if (args.reverse) terms.reverse();
  if (args.initial !== undefined) terms.unshift(`${args.initial}`);
  if (terms.length > MAX_TERMS) terms.splice(MAX_TERMS - 2, terms.length - MAX_TERMS + 1, "…");
  const working = terms.length > 1 ? terms.join(op === "cumsum" ? " + " : " × ") : cellName("x", source, x);
  return `${name} = ${working} = ${value}`;
}

export function explainInput({ x }: Call, index: number, uses: number): string {
  return `${cellName("x", index, x)} goes into ${plural(uses, "cell")} of y`;
}
