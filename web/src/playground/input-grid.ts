// The input tensor, with a text box in each cell.
import { meaningsOf } from "../tensors/numerals.js";
import { formatList } from "../tensors/shape.js";
import { NO_FORMAT } from "../tensors/table.js";
import { cutInto, type TextTensor, writeTensor } from "../tensors/text.js";
import { placeOf } from "../tensors/typed.js";
import { isValue } from "../tensors/words.js";
import { element } from "../ui/dom.js";
import { rowsTable, tensorTable } from "../ui/tensor-table.js";
import { moveWithArrows, tint } from "./cells.js";
import type { State } from "./state.js";

export interface InputGridEvents {
  /** One cell has changed. `change` has the new Values, which keep their shape and labels. */
  onEdit(change: Partial<State>): void;
  /** Several values were pasted into a cell, to replace the tensor. */
  onReplace(text: string): void;
}

/** `onMistake` gets a message while a cell holds text that is not one number. */
export function inputGrid(
  input: TextTensor,
  { onEdit, onReplace, onMistake }: InputGridEvents & { onMistake(message: string): void },
): { element: HTMLElement; cells: readonly HTMLElement[] } {
  const { words, dims, lengths } = input;
  const current = [...words];

  function textBox(word: string, index: number): HTMLInputElement {
    const label = `x${formatList(placeOf(index, input))}`;
    const box = element("input", { type: "text", value: word, "aria-label": label, autocomplete: "off" });
    const fit = () => box.style.setProperty("--length", `${box.value.length}`);
    /** What the cell returns to if it is left with a mistake in it. */
    let accepted = word;

    function store(value: string): void {
      current[index] = value;
      const { text, ...format } = input.withWords?.(current) ?? {
        ...NO_FORMAT,
        text: writeTensor({ words: current, dims, lengths }),
      };
      onEdit({ ...format, x: text });
    }

    fit();
    box.addEventListener("input", () => {
      fit();
      const text = box.value.trim();
      box.ariaInvalid = isValue(text) ? null : "true";
      if (isValue(text)) store(text);
      else onMistake(`${label} must be one number, such as 1200.5. Several values go into Values.`);
    });
    box.addEventListener("blur", () => {
      // A box is read-only when its grid is out of date, and must not write the old tensor back then.
      if (box.ariaInvalid && !box.readOnly) store(accepted);
      accepted = current[index] ?? accepted;
      Object.assign(box, { value: accepted, ariaInvalid: null });
      fit();
    });
    box.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      const isOneCell =
        !/\t/.test(text) && (meaningsOf(text.trim()).length > 0 || !/[\s,;[]/.test(text.trim()));
      if (isOneCell) return;
      event.preventDefault();
      onReplace(text);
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
