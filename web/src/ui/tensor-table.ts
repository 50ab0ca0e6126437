// Lays out a tensor's cells as one table for each plane of its last two axes.
import { coordinatesOf, sizeOf } from "../tensors/shape.js";
import { element } from "./dom.js";

export interface TensorTableOptions {
  readonly name: string;
  /** A `grid` tells assistive technology that the arrow keys move between its cells. */
  readonly role?: "grid";
  /** In row-major order. */
  readonly cells: readonly HTMLTableCellElement[];
}

const count = (length: number) => Array.from({ length }, (_, index) => index);

export function tensorTable(dims: readonly number[], { name, role, cells }: TensorTableOptions): HTMLElement {
  if (sizeOf(dims) === 0) return element("p", { class: "hint" }, "No elements.");
  const outer = dims.slice(0, -2);
  const [rows = 1, columns = 1] = [1, 1, ...dims].slice(-2);

  const planeTable = (plane: number) => {
    const title = outer.length > 0 ? `${name}[${coordinatesOf(plane, outer).join(", ")}]` : name;
    const cellsOf = (row: number) =>
      count(columns).map((column) => cells[(plane * rows + row) * columns + column]);
    const body = count(rows).map((row) => element("tr", {}, cellsOf(row)));
    const caption = element("caption", { class: sizeOf(outer) === 1 && "unseen" }, title);
    return element("table", { class: "cells", role }, caption, element("tbody", {}, body));
  };
  const planes = element("div", { class: "planes" }, count(sizeOf(outer)).map(planeTable));
  planes.style.setProperty("--columns", `${columns}`);
  return planes;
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
