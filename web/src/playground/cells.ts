// How the playground's cells are coloured, and how the keyboard moves between them.
import { cutInto, type TextTensor } from "../tensors/text.js";
import { placeOf } from "../tensors/typed.js";

/** From green through blue and pink to orange, which leaves out the muddy yellows. */
const FIRST_HUE = 170;
const HUE_RANGE = 250;

type Layout = Pick<TextTensor, "dims" | "lengths">;

/** Colours `cell` by its source in the input: the column sets the hue, and the row the darkness. */
export function tint(cell: HTMLElement, source: number, input: Layout): void {
  const { dims, lengths } = input;
  const [rows = 1, columns = 1] = lengths ? [lengths.length, Math.max(...lengths)] : [1, ...dims].slice(-2);
  const [row = 0, column = 0] = [0, ...placeOf(source, input)].slice(-2);
  const hue = FIRST_HUE + (HUE_RANGE * column) / Math.max(columns - 1, 1);
  const depth = rows > 1 ? row / (rows - 1) : 0.5;
  cell.classList.add("tinted");
  cell.style.setProperty("--hue", `${hue}`);
  cell.style.setProperty("--depth", `${depth}`);
}

/** In a text box the left and right arrows move the caret first, and leave only at its ends. */
function movesCaret(target: HTMLElement, key: string): boolean {
  if (!(target instanceof HTMLInputElement)) return false;
  if (key === "ArrowLeft") return target.selectionStart !== 0;
  if (key === "ArrowRight") return target.selectionEnd !== target.value.length;
  return key === "Home" || key === "End";
}

/**
 * Makes row-major `cells` one tab stop, with the arrow keys, Home and End moving inside it.
 * `columns` is the length of every row, or of each.
 */
export function moveWithArrows(cells: readonly HTMLElement[], columns: number | readonly number[]): void {
  const lengths = typeof columns === "number" ? Array(cells.length / columns || 0).fill(columns) : columns;
  const rows = cutInto(cells, lengths).filter(({ length }) => length > 0);
  let stop = cells[0];
  for (const [index, cell] of cells.entries()) {
    cell.tabIndex = index === 0 ? 0 : -1;
    cell.addEventListener("focus", () => {
      if (stop) stop.tabIndex = -1;
      cell.tabIndex = 0;
      stop = cell;
    });
    cell.addEventListener("keydown", (event) => {
      const row = rows.findIndex((each) => each.includes(cell));
      const column = rows[row]?.indexOf(cell) ?? 0;
      const targets: Record<string, HTMLElement | undefined> = {
        ArrowLeft: cells[index - 1],
        ArrowRight: cells[index + 1],
        ArrowUp: rows[row - 1]?.slice(0, column + 1).at(-1),
        ArrowDown: rows[row + 1]?.slice(0, column + 1).at(-1),
        Home: rows[row]?.[0],
        End: rows[row]?.at(-1),
      };
      if (!(event.key in targets) || event.altKey || event.metaKey || movesCaret(cell, event.key)) return;
      event.preventDefault();
      const next = targets[event.key];
      next?.focus();
      if (next instanceof HTMLInputElement) next.select();
    });
  }
}
