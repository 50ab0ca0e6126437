// The input beside its result. Pointing at a cell of either lights its relations in the other.
import type { Tensor } from "scanpad";
import { formatCells } from "../tensors/elements.js";
import { describe } from "../tensors/shape.js";
import type { TextTensor } from "../tensors/text.js";
import { element, setChildren } from "../ui/dom.js";
import { tensorHeading, tensorTable } from "../ui/tensor-table.js";
import type { Call } from "./call.js";
import { moveWithArrows, paddedCell } from "./cells.js";
import { explainInput, explainResult } from "./explain.js";
import { type InputGridEvents, inputGrid } from "./input-grid.js";
import { borderOf, sourcesOf } from "./sources.js";

const INVITATION = "Point at a cell of y, or move there with the keyboard, to see where it comes from.";

export interface Stage {
  readonly element: HTMLElement;
  showInput(input: TextTensor): void;
  showResult(call: Call, y: Tensor): void;
  /** Greys out the last result, which no longer follows from the controls. */
  showFailure(message: string): void;
}

function resultCells(call: Call, y: Tensor, sources: number[][]): HTMLTableCellElement[] {
  const texts = formatCells(y);
  if (call.op !== "pad") {
    return texts.map((text, index) =>
      element("td", { class: sources[index]?.length ? "total" : "border" }, text),
    );
  }
  const border = borderOf(call);
  return texts.map((text, index) =>
    paddedCell(text, { source: sources[index]?.[0], isBorder: border[index], dims: call.x.dims }),
  );
}

export function createStage(events: InputGridEvents): Stage {
  const inputHeading = element("div");
  const inputCells = element("div", { class: "scroller" });
  const inputSide = element("div", { id: "input" }, inputHeading, inputCells);
  const resultSide = element("div", { id: "result" });
  const arrow = element("div", { class: "arrow", "aria-hidden": "true" });
  const sides = element("div", { class: "sides" }, inputSide, arrow, resultSide);
  const caption = element("p", { id: "explanation", role: "status" });

  let inputs: readonly Element[] = [];
  let shown: { call: Call; y: Tensor; sources: number[][]; cells: readonly Element[] } | undefined;

  function light(target: EventTarget | null): void {
    for (const cell of sides.querySelectorAll(".lit")) cell.classList.remove("lit");
    if (!shown) return;
    const { call, y, sources, cells } = shown;
    const cell = target instanceof Element ? target.closest("td") : null;
    const resultIndex = cell ? cells.indexOf(cell) : -1;
    const inputIndex = cell ? inputs.indexOf(cell) : -1;
    let related: (Element | null | undefined)[] = [];
    if (resultIndex >= 0) {
      const from = sources[resultIndex] ?? [];
      related = [cell, ...from.map((source) => inputs[source])];
      caption.textContent = explainResult(call, y, resultIndex, from);
    } else if (inputIndex >= 0) {
      related = [cell, ...cells.filter((_, index) => sources[index]?.includes(inputIndex))];
      caption.textContent = explainInput(call, inputIndex, related.length - 1);
    } else {
      caption.textContent = INVITATION;
    }
    caption.className = related.length > 0 ? "formula" : "";
    for (const each of related) each?.classList.add("lit");
  }

  sides.addEventListener("pointerover", ({ target }) => {
    // The gaps between cells keep the last one lit, so that sweeping across them does not flicker.
    if (!(target instanceof Element && target.matches("table, tbody, tr"))) light(target);
  });
  sides.addEventListener("pointerleave", () => light(document.activeElement));
  sides.addEventListener("focusin", ({ target }) => light(target));
  sides.addEventListener("focusout", () => light(null));

  return {
    element: element("div", { class: "stage" }, sides, caption),
    showInput(input) {
      const hadFocus = inputCells.contains(document.activeElement);
      const grid = inputGrid(input, events);
      inputs = grid.cells;
      setChildren(inputHeading, tensorHeading("x", describe(input)));
      setChildren(inputCells, grid.element);
      if (hadFocus) inputCells.querySelector("input")?.focus();
    },
    showResult(call, y) {
      const sources = sourcesOf(call);
      const cells = resultCells(call, y, sources);
      moveWithArrows(cells, y.dims.at(-1) ?? 1);
      const grid = tensorTable(y.dims, { name: "y", role: "grid", cells });
      setChildren(inputHeading, tensorHeading("x", describe(call.x)));
      setChildren(resultSide, tensorHeading("y", describe(y)), element("div", { class: "scroller" }, grid));
      resultSide.classList.remove("stale");
      arrow.textContent = call.op;
      shown = { call, y, sources, cells };
      light(document.activeElement);
    },
    showFailure(message) {
      shown = undefined;
      light(null);
      resultSide.classList.add("stale");
      caption.className = "failed";
      caption.textContent = message;
    },
  };
}
