// Shows how a table was split, and lets the visitor say which parts are labels and how numbers are written.
import { labelsIn, SEPARATORS, type Table, type TableFormat } from "../tensors/table.js";
import { element, scroller, setChildren } from "./dom.js";
import { selectField } from "./fields.js";

/** Of a large table, only the ends are drawn. Headings, an index and totals are all there. */
const FIRST_DRAWN = 12;
const LAST_DRAWN = 4;

/** The row or column numbers to draw, counting from 1. */
function drawnNumbers(length: number): number[] {
  return Array.from({ length }, (_, index) => index + 1).filter(
    (number) => number <= FIRST_DRAWN || number > length - LAST_DRAWN,
  );
}

export function tableSetup(id: string, onChange: (change: Partial<TableFormat>) => void) {
  const choice = (name: "separator" | "decimal", label: string, choices: string[]) => {
    const field = selectField({
      id: `${id}-${name}`,
      label,
      choices: [["", "choose…"], ...choices],
      onInput: () => onChange({ [name]: field.value }),
    });
    return field;
  };
  const separator = choice("separator", "Separated by", Object.keys(SEPARATORS));
  const decimal = choice("decimal", "Decimal mark", ["point", "comma"]);
  const grid = scroller("How the text was split");
  const frame = element(
    "div",
    { class: "table-setup", id, hidden: true },
    element("p", { class: "hint" }, "Tick the rows and columns that are labels, to leave them out."),
    grid,
    element("div", { class: "pair" }, separator.element, decimal.element),
  );

  function heading(kind: "row" | "column", number: number, labels: Set<number>): HTMLElement {
    const box = element("input", {
      type: "checkbox",
      id: `${id}-${kind}-${number}`,
      checked: labels.has(number),
      "aria-label": `${kind} ${number} is labels`,
    });
    box.addEventListener("change", () => {
      if (!labels.delete(number)) labels.add(number);
      onChange({ [kind === "row" ? "labelRows" : "labelColumns"]: [...labels].join(" ") });
      // `onChange` has drawn a new table.
      document.getElementById(box.id)?.focus({ preventScroll: true });
    });
    return element("th", { scope: kind === "row" ? "row" : "col" }, element("label", {}, box, `${number}`));
  }

  return {
    element: frame,
    /** Without a table, the whole control is hidden. */
    show(table: Table | undefined, format: TableFormat): void {
      frame.hidden = !table;
      grid.replaceChildren();
      if (!table) return;
      separator.value = table.separator ?? "";
      decimal.value = table.decimal ?? "";
      const [labelRows, labelColumns] = [labelsIn(format.labelRows), labelsIn(format.labelColumns)];
      const columns = drawnNumbers(table.cells.reduce((widest, { length }) => Math.max(widest, length), 0));
      const cell = (row: number, column: number) =>
        element(
          "td",
          { class: (labelRows.has(row) || labelColumns.has(column)) && "left-out" },
          table.cells[row - 1]?.[column - 1],
        );
      const head = [element("td"), columns.map((column) => heading("column", column, labelColumns))];
      const body = drawnNumbers(table.cells.length).map((row) => [
        heading("row", row, labelRows),
        columns.map((column) => cell(row, column)),
      ]);
      setChildren(
        grid,
        element(
          "table",
          {},
          [head, ...body].map((row) => element("tr", {}, row)),
        ),
      );
    },
  };
}
