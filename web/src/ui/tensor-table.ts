// Lays out a tensor's cells as one table for each plane of its last two axes.
import { coordinatesOf, formatList, sizeOf } from "../tensors/shape.js";
import { cutInto } from "../tensors/text.js";
import { element } from "./dom.js";

export interface TensorTableOptions {
  readonly name: string;
  /** A `grid` tells assistive technology that the arrow keys move between its cells. */
  readonly role?: "grid";
  /** In row-major order. */
  readonly cells: readonly HTMLTableCellElement[];
  /** Where the first cell lies, if these are a window on a larger tensor. */
  readonly origin?: readonly number[];
}

/** Rows of any lengths. The caption is for assistive technology alone, unless `isTitled`. */
export function rowsTable(
  rows: readonly (readonly HTMLTableCellElement[])[],
  { name, role, isTitled }: Omit<TensorTableOptions, "cells"> & { isTitled?: boolean },
): HTMLElement {
  const body = rows.map((row) =>
    element("tr", {}, row.length > 0 ? row : element("td", { class: "none" }, "–")),
  );
  const caption = element("caption", { class: !isTitled && "unseen" }, name);
  const table = element("table", { class: "cells", role }, caption, element("tbody", {}, body));
  table.style.setProperty("--columns", `${Math.max(1, ...rows.map(({ length }) => length))}`);
  return table;
}

export function tensorTable(dims: readonly number[], options: TensorTableOptions): HTMLElement {
  if (sizeOf(dims) === 0) return element("p", { class: "hint" }, "No elements.");
  const { name, role, cells, origin = [] } = options;
  const outer = dims.slice(0, -2);
  const [rows = 1, columns = 1] = [1, 1, ...dims].slice(-2);
  const planes = cutInto(cells, Array(sizeOf(outer)).fill(rows * columns)).map((plane, index) => {
    const place = coordinatesOf(index, outer).map((at, axis) => at + (origin[axis] ?? 0));
    const title = outer.length > 0 ? name + formatList(place) : name;
    return rowsTable(cutInto(plane, Array(rows).fill(columns)), {
      name: title,
      role,
      isTitled: sizeOf(outer) > 1,
    });
  });
  return element("div", { class: "planes" }, planes);
}

/** Exporters' names are long paths, which may break after each slash. */
export function nameText(name: string): HTMLElement {
  return element(
    "b",
    {},
    name.split(/(?<=.\/)/).map((piece) => [piece, element("wbr")]),
  );
}

/** The heading above a tensor: its name, then its type and dims. */
export function tensorHeading(name: string, description: string): HTMLElement {
  return element("p", { class: "tensor-heading" }, nameText(name), " ", element("span", {}, description));
}
