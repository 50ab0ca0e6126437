// A tensor as text: a window of it for the page, or all of it for a file.
import type { Tensor } from "scanpad";
import { encodeTensor } from "scanpad/onnx";
import { formatCells, isElementType } from "../../tensors/elements.js";
import { coordinatesOf, describe, sizeOf } from "../../tensors/shape.js";
import type { FileFormat, Preview, TensorWindow } from "../protocol.js";
import type { NamedTensor } from "./session.js";

const MAX_COLUMNS = 24;
const MAX_ROWS = 12;
const MAX_PLANES = 4;

function windowDims(dims: readonly number[]): number[] {
  const shown = [...dims];
  let planes = MAX_PLANES;
  for (const [fromEnd, dim] of dims.toReversed().entries()) {
    const kept = Math.min(dim, [MAX_COLUMNS, MAX_ROWS][fromEnd] ?? planes);
    if (fromEnd >= 2) planes = Math.floor(planes / Math.max(kept, 1));
    shown[dims.length - 1 - fromEnd] = kept;
  }
  return shown;
}

/** Types with no plain values, such as float8, are shown as the numbers that their array stores. */
function asShown(tensor: Tensor): Tensor {
  if (tensor.type === "string" || isElementType(tensor.type)) return tensor;
  return { type: "float64", data: Float64Array.from(tensor.data, Number), dims: [tensor.data.length] };
}

/** The window is kept inside the tensor, wherever `wanted` lies. */
export function windowOn(tensor: Tensor, wanted: readonly number[]): TensorWindow {
  const { type, data: all, dims: whole } = asShown(tensor);
  const dims = windowDims(whole);
  const origin = dims.map((dim, axis) =>
    Math.max(0, Math.min(Math.floor(wanted[axis] ?? 0), (whole[axis] ?? 0) - dim)),
  );
  const data = all.slice(0, sizeOf(dims));
  for (let index = 0; index < data.length; index++) {
    const place = coordinatesOf(index, dims).map((at, axis) => at + (origin[axis] ?? 0));
    data[index] = all[place.reduce((offset, at, axis) => offset * (whole[axis] ?? 1) + at, 0)] as never;
  }
  return { origin, dims, cells: formatCells({ type, data, dims } as Tensor) };
}

export function previewOf({ name, tensor, note }: NamedTensor): Preview {
  const shown = asShown(tensor);
  const description = describe(tensor) + (shown === tensor ? "" : ", as stored");
  return { name, description, note, dims: shown.dims, window: windowOn(shown, []) };
}

/** How many elements are written between two reports of progress. */
const CSV_BLOCK = 2 ** 15;

/** A spreadsheet would run a string that starts like a formula, unless an apostrophe comes first. */
function csvString(text: string): string {
  return `"${text.replace(/^[-+=@\t\r]/, "'$&").replaceAll('"', '""')}"`;
}

/** A line for each row of the last axis. */
function csvOf({ type, data, dims }: Tensor, onProgress: (fraction: number) => void): string[] {
  const columns = dims.at(-1) ?? 1;
  const blocks: string[] = [];
  for (let start = 0; start < data.length; start += CSV_BLOCK) {
    const block = data.slice(start, start + CSV_BLOCK);
    const cells = formatCells({ type, data: block, dims: [block.length] } as Tensor).map(
      (cell, index) =>
        (type === "string" ? csvString(cell) : cell) + ((start + index + 1) % columns ? "," : "\n"),
    );
    blocks.push(cells.join(""));
    onProgress((start + block.length) / data.length);
  }
  return blocks;
}

export function fileOf(
  { name, tensor }: NamedTensor,
  format: FileFormat,
  onProgress: (fraction: number) => void,
): File {
  const parts = format === "csv" ? csvOf(asShown(tensor), onProgress) : [encodeTensor(tensor, { name })];
  return new File(parts, `${name.replace(/[^\w-]+/g, "_")}.${format}`);
}
