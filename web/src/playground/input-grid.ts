// The input tensor, with a text box in each cell.
import { formatList } from "../tensors/shape.js";
import { cutInto, type TextTensor, writeTensor } from "../tensors/text.js";
import { placeOf } from "../tensors/typed.js";
import { element } from "../ui/dom.js";
import { rowsTable, tensorTable } from "../ui/tensor-table.js";
import { moveWithArrows, tint } from "./cells.js";

const ONE_WORD = /^[^\s,;()[\]]+$/;

export interface InputGrid {
  readonly element: HTMLElement;
  readonly cells: readonly HTMLElement[];
}

export interface InputGridEvents {
  /** One cell has changed. `text` is the whole tensor, which has kept its shape. */
  onEdit(text: string): void;
  /** Several values were pasted or entered into a cell, to replace the tensor. */
  onReplace(text: string): void;
}

/** `onSeveral` is called while a cell holds several values that have yet to be entered. */
export function inputGrid(
  input: TextTensor,
  { onEdit, onReplace, onSeveral }: InputGridEvents & { onSeveral(): void },
): InputGrid {
  const { words, dims, lengths } = input;
  const current = [...words];

  function textBox(word: string, index: number): HTMLInputElement {
    const label = `x${formatList(placeOf(index, input))}`;
    const box = element("input", { type: "text", value: word, "aria-label": label, autocomplete: "off" });
    const fit = () => box.style.setProperty("--length", `${box.value.length}`);
    const holdsSeveral = (text: string) => text.trim() !== "" && !ONE_WORD.test(text.trim());

    /** Restores the box first, since replacing the grid makes it lose focus, and so come here again. */
    function finish(text: string): void {
      box.value = current[index] ?? "";
      fit();
      if (holdsSeveral(text)) onReplace(text);
    }

    fit();
    box.addEventListener("input", () => {
      fit();
      if (holdsSeveral(box.value)) return onSeveral();
      if (box.value.trim() === "") return;
      current[index] = box.value.trim();
      onEdit(writeTensor({ words: current, dims, lengths }));
    });
    box.addEventListener("blur", () => finish(box.value));
    box.addEventListener("keydown", ({ key }) => {
      if (key === "Enter" || key === "Escape") finish(key === "Enter" ? box.value : "");
    });
    box.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (!holdsSeveral(text)) return;
      event.preventDefault();
      finish(text);
    });
    return box;
  }

  const boxes = words.map(textBox);
  const cells = boxes.map((box) => element("td", {}, box));
  for (const [index, cell] of cells.entries()) tint(cell, index, input);
  moveWithArrows(boxes, lengths ?? dims.at(-1) ?? 1);
  const about = { name: "x", role: "grid" } as const;
  return {
    element: lengths ? rowsTable(cutInto(cells, lengths), about) : tensorTable(dims, { ...about, cells }),
    cells,
  };
}
