// The input beside its result. Pointing at a cell of either highlights the related cells of the other.
import type { Tensor } from "scanpad";
import { describe, plural } from "../tensors/shape.js";
import type { TextTensor } from "../tensors/text.js";
import { element, setChildren } from "../ui/dom.js";
import { tensorHeading } from "../ui/tensor-table.js";
import type { Call } from "./call.js";
import type { Result } from "./evaluate.js";
import { explainInput, explainResult } from "./explain.js";
import { type InputGridEvents, inputGrid } from "./input-grid.js";
import { resultGrid } from "./result-grid.js";
import { sourcesOf } from "./sources.js";

const INVITATION = "Point at a cell of y, or move there with the keyboard, to see where it comes from.";

export interface Stage {
  readonly element: HTMLElement;
  /** Until the next `showInput`, the grid cannot be edited: that would write its old cells over Values. */
  lockInput(): void;
  showInput(input: TextTensor): void;
  /** `notes` say how the input was read, where that may surprise. */
  showResult(call: Call, y: Result, notes: readonly string[]): void;
  /** Greys out the last result, which no longer follows from the controls. */
  showFailure(message: string): void;
}

function headingOf({ type, dims, lengths }: Omit<TextTensor, "words">): HTMLElement {
  const batch = lengths && [type, plural(lengths.length, "sequence")].join(" ").trim();
  return tensorHeading("x", batch ?? describe({ type, dims }));
}

export function createStage(events: InputGridEvents): Stage {
  const inputHeading = element("div");
  const inputCells = element("div", { class: "scroller" });
  const inputSide = element("div", { id: "input" }, inputHeading, inputCells);
  const resultSide = element("div", { id: "result" });
  const arrow = element("div", { class: "arrow", "aria-hidden": "true" });
  const sides = element("div", { class: "sides" }, inputSide, arrow, resultSide);
  const caption = element("p", { id: "explanation", role: "status" });
  const reading = element("p", { class: "notice", id: "reading", role: "status" });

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

  function showFailure(message: string): void {
    shown = undefined;
    light(null);
    reading.textContent = "";
    resultSide.classList.add("stale");
    caption.className = "failed";
    caption.textContent = message;
  }

  sides.addEventListener("pointerover", ({ target }) => {
    // The gaps between cells keep the last one lit, so that sweeping across them does not flicker.
    if (!(target instanceof Element && target.matches("table, tbody, tr"))) light(target);
  });
  sides.addEventListener("pointerleave", () => light(document.activeElement));
  sides.addEventListener("focusin", ({ target }) => light(target));
  sides.addEventListener("focusout", () => light(null));

  return {
    element: element("div", { class: "stage" }, reading, sides, caption),
    lockInput() {
      for (const box of inputCells.querySelectorAll("input")) box.readOnly = true;
      inputSide.classList.add("stale");
    },
    showInput(input) {
      const hadFocus = inputCells.contains(document.activeElement);
      const grid = inputGrid(input, { ...events, onMistake: showFailure });
      inputs = grid.cells;
      setChildren(inputHeading, headingOf({ ...input, type: undefined }));
      setChildren(inputCells, grid.element);
      inputSide.classList.remove("stale");
      if (hadFocus) inputCells.querySelector("input")?.focus();
    },
    showResult(call, y, notes) {
      const sources = sourcesOf(call);
      const { content, cells } = resultGrid(call, y, sources);
      setChildren(inputHeading, headingOf({ ...call.x, lengths: call.lengths }));
      setChildren(resultSide, content);
      reading.textContent = notes.join("\n");
      resultSide.classList.remove("stale");
      arrow.textContent = call.op;
      shown = { call, y, sources, cells };
      light(document.activeElement);
    },
    showFailure,
  };
}
