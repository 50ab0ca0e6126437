// A tensor as NumPy's print() shows it: a large one by the first and last few entries of each axis.

import type { Tensor } from "../../core/types.js";
import { countOf, dataType, elementAt } from "../../library.js";
import { quote, wrap } from "../common/text.js";
import { alignRight, floatColumn } from "./floats.js";

const MAX_IN_FULL = 1000;
const EDGE_ITEMS = 3;
const LINE_WIDTH = 75;
/** Short axes are never abbreviated, so a tensor with many of them may show more entries than this. It is then shown flat. */
const MAX_SHOWN = 10_000;

/** The indices to show on one axis. */
type Shown = readonly (number | "...")[];

function shownIndices(dims: readonly number[]): Shown[] {
  const count = countOf(dims);
  const range = (start: number, length: number) => Array.from({ length }, (_, index) => start + index);
  const axes = dims.map((length): Shown => {
    if (count <= MAX_IN_FULL || length <= 2 * EDGE_ITEMS) return range(0, length);
    return [...range(0, EDGE_ITEMS), "...", ...range(length - EDGE_ITEMS, EDGE_ITEMS)];
  });
  return countOf(axes.map(({ length }) => length)) > MAX_SHOWN ? shownIndices([count]) : axes;
}

/** The offsets of the shown elements, in row-major order. */
function shownOffsets(axes: readonly Shown[]): number[] {
  let offsets = [0];
  for (const shown of axes) {
    const indices = shown.filter((index) => index !== "...");
    const length = (indices.at(-1) ?? 0) + 1;
    offsets = offsets.flatMap((offset) => indices.map((index) => offset * length + index));
  }
  return offsets;
}

function cellsOf(tensor: Tensor, offsets: readonly number[]): string[] {
  const { type } = tensor;
  const values = (step = 1, first = 0) => offsets.map((offset) => elementAt(tensor, offset * step + first));
  switch (dataType(type).kind) {
    case "string":
      return values().map((value) => quote(String(value)));
    case "bool":
      return values().map((value) => (value ? " True" : "False"));
    case "float":
      return floatColumn(values().map(Number), type);
    case "complex": {
      const imaginary = floatColumn(values(2, 1).map(Number), type, "+").map((text) =>
        text.replace(/ *$/, "j$&"),
      );
      return floatColumn(values(2).map(Number), type).map((real, index) => real + imaginary[index]);
    }
    default:
      return alignRight(values().map(String));
  }
}

export function showTensor(tensor: Tensor): string {
  if (countOf(tensor.dims) === 0) return "[]";
  const axes = shownIndices(tensor.dims);
  const cells = cellsOf(tensor, shownOffsets(axes));
  let next = 0;
  const block = (depth: number): string => {
    const shown = axes[depth];
    if (!shown) return cells[next++] ?? "";
    const items = shown.map((index) => (index === "..." ? index : block(depth + 1)));
    const axesInside = axes.length - depth - 1;
    const lines = axesInside > 0 ? items : wrap(items, LINE_WIDTH - 2 * axes.length);
    return `[${lines.join("\n".repeat(Math.max(axesInside, 1)) + " ".repeat(depth + 1))}]`;
  };
  return block(0).trim().replace(/ +$/gm, "");
}
