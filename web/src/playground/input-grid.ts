// The input tensor, with a text box in each cell.
import { coordinatesOf, formatList } from "../tensors/shape.js";
import { type TextTensor, writeTensor } from "../tensors/text.js";
import { element } from "../ui/dom.js";
import { tensorTable } from "../ui/tensor-table.js";
import { moveWithArrows, tint } from "./cells.js";

const ONE_WORD = /^[^\s,;()[\]]+$/;

export interface InputGrid {
  readonly element: HTMLElement;
  readonly cells: readonly HTMLElement[];
}

export interface InputGridEvents {
  /** One cell has changed. `text` is the whole tensor, which has kept its shape. */
  onEdit(text: string): void;
  /** Several values were pasted into a cell, to replace the tensor. */
  onPaste(text: string): void;
}

export function inputGrid({ words, dims }: TextTensor, { onEdit, onPaste }: InputGridEvents): InputGrid {
  const current = [...words];

  function textBox(word: string, index: number): HTMLInputElement {
    const label = `x${formatList(coordinatesOf(index, dims))}`;
    const box = element("input", { type: "text", value: word, "aria-label": label, autocomplete: "off" });
    const fit = () => box.style.setProperty("--length", `${box.value.length}`);
    const restore = () => {
      box.value = current[index] ?? "";
      box.ariaInvalid = null;
      fit();
    };
    fit();
    box.addEventListener("input", () => {
      const typed = box.value.trim();
      fit();
      box.ariaInvalid = ONE_WORD.test(typed) ? null : "true";
      if (box.ariaInvalid) return;
      current[index] = typed;
      onEdit(writeTensor({ words: current, dims }));
    });
    box.addEventListener("blur", restore);
    box.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text").trim();
      if (!text || ONE_WORD.test(text)) return;
      event.preventDefault();
      onPaste(text);
    });
    return box;
  }

  const boxes = words.map(textBox);
  const cells = boxes.map((box) => element("td", {}, box));
  for (const [index, cell] of cells.entries()) tint(cell, index, dims);
  moveWithArrows(boxes, dims.at(-1) ?? 1);
  return { element: tensorTable(dims, { name: "x", role: "grid", cells }), cells };
}
