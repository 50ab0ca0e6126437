// How the playground's cells are coloured, and how the keyboard moves between them.
import { element } from "../ui/dom.js";

/** From green through blue and pink to orange, which leaves out the muddy yellows. */
const FIRST_HUE = 170;
const HUE_RANGE = 250;

/** A column has a hue and a row a depth, so that a cell's copies can be told at a glance. */
export function tint(cell: HTMLElement, source: number, dims: readonly number[]): void {
  const columns = dims.at(-1) ?? 1;
  const rows = dims.at(-2) ?? 1;
  const hue = FIRST_HUE + (HUE_RANGE * (source % columns)) / Math.max(columns - 1, 1);
  const depth = rows > 1 ? (Math.floor(source / columns) % rows) / (rows - 1) : 0.5;
  cell.classList.add("tinted");
  cell.style.setProperty("--hue", `${hue}`);
  cell.style.setProperty("--depth", `${depth}`);
}

/** A cell of a pad's result. One with no `source` holds the fill. */
export function paddedCell(
  text: string,
  origin: { source: number | undefined; isBorder: boolean | undefined; dims: readonly number[] },
): HTMLTableCellElement {
  const cell = element("td", { class: origin.isBorder ? "border" : "kept" }, text);
  if (origin.source !== undefined) tint(cell, origin.source, origin.dims);
  return cell;
}

/** In a text box the left and right arrows move the caret first, and leave only at its ends. */
function movesCaret(target: HTMLElement, key: string): boolean {
  if (!(target instanceof HTMLInputElement)) return false;
  if (key === "ArrowLeft") return target.selectionStart !== 0;
  if (key === "ArrowRight") return target.selectionEnd !== target.value.length;
  return key === "Home" || key === "End";
}

/** Makes row-major `cells` one tab stop, with the arrow keys, Home and End moving inside it. */
export function moveWithArrows(cells: readonly HTMLElement[], columns: number): void {
  let stop = cells[0];
  for (const [index, cell] of cells.entries()) {
    cell.tabIndex = index === 0 ? 0 : -1;
    cell.addEventListener("focus", () => {
      if (stop) stop.tabIndex = -1;
      cell.tabIndex = 0;
      stop = cell;
    });
    cell.addEventListener("keydown", (event) => {
      const column = index % columns;
      const steps: Record<string, number> = {
        ArrowLeft: -1,
        ArrowRight: 1,
        ArrowUp: -columns,
        ArrowDown: columns,
        Home: -column,
        End: columns - 1 - column,
      };
      const step = steps[event.key];
      if (step === undefined || event.altKey || event.metaKey || movesCaret(cell, event.key)) return;
      event.preventDefault();
      const next = cells[index + step];
      next?.focus();
      if (next instanceof HTMLInputElement) next.select();
    });
  }
}
