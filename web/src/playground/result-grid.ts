// The result, coloured by where each cell comes from.
import type { Tensor } from "scanpad";
import { formatCells } from "../tensors/elements.js";
import { coordinatesOf, describe } from "../tensors/shape.js";
import { type Child, element, scroller } from "../ui/dom.js";
import { tensorHeading, tensorTable } from "../ui/tensor-table.js";
import { type Call, isScan } from "./call.js";
import { moveWithArrows, tint } from "./cells.js";
import type { Result } from "./evaluate.js";
import { borderOf } from "./sources.js";

/** Every other segment that has cells is shaded, to show where `offsets` restarts the scan. */
function isInOddSegment({ args: { offsets, axis = 0 } }: Call, y: Tensor, index: number): boolean {
  if (!Array.isArray(offsets)) return false;
  const place = coordinatesOf(index, y.dims).at(Number(axis)) ?? 0;
  return new Set(offsets.filter((start) => Number(start) <= place)).size % 2 === 0;
}

function resultCells(call: Call, y: Tensor, sources: number[][]): HTMLTableCellElement[] {
  const texts = formatCells(y);
  if (isScan(call.op)) {
    return texts.map((text, index) => {
      const cell = element("td", { class: sources[index]?.length ? "total" : "border" }, text);
      cell.classList.toggle("odd", isInOddSegment(call, y, index));
      return cell;
    });
  }
  const border = borderOf(call);
  const input = { dims: call.x.dims, lengths: call.lengths };
  return texts.map((text, index) => {
    const cell = element("td", { class: border[index] ? "border" : "kept" }, text);
    // A cell that holds the fill value has no source.
    for (const source of sources[index] ?? []) tint(cell, source, input);
    return cell;
  });
}

function maskGrid(mask: Tensor): HTMLElement {
  const cell = (text: string) =>
    element("td", { class: /^(0|false)$/.test(text) ? "border" : "total" }, text);
  const grid = tensorTable(mask.dims, { name: "y.mask", cells: formatCells(mask).map(cell) });
  return element(
    "div",
    { id: "mask-grid" },
    tensorHeading("y.mask", describe(mask)),
    scroller("The mask", grid),
  );
}

export function resultGrid(
  call: Call,
  y: Result,
  sources: number[][],
): { content: Child; cells: HTMLElement[] } {
  const cells = resultCells(call, y, sources);
  moveWithArrows(cells, y.dims.at(-1) ?? 1);
  const grid = element("div", { class: "scroller" }, tensorTable(y.dims, { name: "y", role: "grid", cells }));
  return { content: [tensorHeading("y", describe(y)), grid, y.mask && maskGrid(y.mask)], cells };
}
