// The input tensor, with a text box in each cell.
import { meaningsOf } from "../tensors/numerals.js";
import { formatList } from "../tensors/shape.js";
import { cutInto, type TextTensor, writeTensor } from "../tensors/text.js";
import { placeOf } from "../tensors/typed.js";
import { isValue } from "../tensors/words.js";
import { element } from "../ui/dom.js";
import { rowsTable, tensorTable } from "../ui/tensor-table.js";
import { moveWithArrows, tint } from "./cells.js";

export interface InputGridEvents {
  /** One cell has changed. `text` is the whole tensor, which has kept its shape. */
  onEdit(text: string): void;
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
    const meanings = (text: string) => (isValue(text) ? [text] : meaningsOf(text));
    /** What the cell returns to if it is left with a mistake in it. */
    let accepted = word;

    function store(value: string): void {
      current[index] = value;
      onEdit(writeTensor({ words: current, dims, lengths }));
    }

    fit();
    box.addEventListener("input", () => {
      fit();
      const text = box.value.trim();
      const [value, other] = meanings(text);
      box.ariaInvalid = value && !other ? null : "true";
      if (other) onMistake(`Is ${text} the number ${value} or ${other}? Write it with no comma.`);
      else if (value) store(value);
      else onMistake(`${label} must be one number. Several values go into Values.`);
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
        !/\t/.test(text) && (meanings(text.trim()).length > 0 || !/[\s,;[]/.test(text.trim()));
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
