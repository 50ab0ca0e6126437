import type { Tensor } from "scanpad";
import { formatCells, isElementType } from "../../tensors/elements.js";
import { coordinatesOf, describe, sizeOf } from "../../tensors/shape.js";
import type { Preview } from "../protocol.js";

const MAX_COLUMNS = 24;
const MAX_ROWS = 12;
const MAX_PLANES = 4;

function cornerOf(dims: readonly number[]): number[] {
  const corner = [...dims];
  let planes = MAX_PLANES;
  for (const [fromEnd, dim] of dims.toReversed().entries()) {
    const kept = Math.min(dim, [MAX_COLUMNS, MAX_ROWS][fromEnd] ?? planes);
    if (fromEnd >= 2) planes = Math.floor(planes / Math.max(kept, 1));
    corner[dims.length - 1 - fromEnd] = kept;
  }
  return corner;
}

/** Types with no plain values, such as float8, are shown as the numbers that their array stores. */
function asShown(tensor: Tensor): Tensor {
  if (tensor.type === "string" || isElementType(tensor.type)) return tensor;
  const data = Float64Array.from(tensor.data.slice(0, MAX_COLUMNS + 1), Number);
  return { type: "float64", data, dims: [data.length] };
}

export function previewOf([name, tensor]: readonly [string, Tensor]): Preview {
  const shown = asShown(tensor);
  const dims = cornerOf(shown.dims);
  const data = shown.data.slice(0, sizeOf(dims));
  for (let index = 0; index < data.length; index++) {
    const from = coordinatesOf(index, dims).reduce(
      (offset, at, axis) => offset * (shown.dims[axis] ?? 1) + at,
      0,
    );
    data[index] = shown.data[from] as never;
  }
  return {
    name,
    description: describe(tensor) + (shown === tensor ? "" : ", as stored"),
    dims,
    cells: formatCells({ type: shown.type, data, dims } as Tensor),
    isPartial: data.length < shown.data.length,
  };
}
