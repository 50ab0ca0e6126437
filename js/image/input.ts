// The picture that is given to padImage.

import { invalid } from "../core/errors/error.js";
import { showDims } from "../core/errors/show.js";
import type { TypeInfo } from "../core/storage/data-types.js";
import { readInteger } from "../core/tensor/arguments.js";
import { countIn, type Operand, operandOf, takeApart, typeOf } from "../core/tensor/operand.js";
import type { ImageLike, TensorLike } from "../core/types.js";

const LABEL = "the image";

export interface Picture {
  /** Its dims are height, width and channels. With a stride, its array is longer than those need. */
  readonly input: Operand;
  /** Elements from one row to the next, or 0 if the rows are adjacent. */
  readonly stride: number;
}

function checkDims(image: unknown, dims: readonly number[]): void {
  // A "chw" result of `padImage` has `height` and `width` too, and its dims would be misread.
  const { height = dims[0], width = dims[1] } = image as Partial<ImageLike>;
  if (dims.length === 3 && height === dims[0] && width === dims[1]) return;
  throw invalid(
    `${LABEL} has dims ${showDims(dims)}, and they must be its [height, width, channels]; or pass { data, width, height }`,
  );
}

function readStrided(image: unknown, given: unknown, plainType: TypeInfo | undefined): Picture {
  const { data, type, dims: givenDims, width, height, channels } = image as ImageLike & TensorLike;
  const parts = takeApart({ data, type, dims: givenDims, width, height, channels }, LABEL);
  const dims = parts.dims as [number, number, number];
  if (!parts.image) checkDims(image, dims);
  const stride = readInteger(given, `${LABEL}.stride`, 0);
  const row = dims[1] * dims[2];
  if (stride < row) {
    throw invalid(
      `${LABEL}.stride is ${stride}, which is shorter than a row: ${dims[1]} pixels of ${dims[2]} channels take ${row} elements`,
    );
  }
  const length = countIn(parts, typeOf(parts));
  const flat = operandOf({ ...parts, dims: [length] }, LABEL, plainType);
  // The last row need not be padded.
  const needed = dims[0] === 0 || row === 0 ? 0 : (dims[0] - 1) * stride + row;
  if (length < needed)
    throw invalid(
      `${LABEL} has ${length} values, but ${dims[0]} rows with a stride of ${stride} need ${needed}`,
    );
  return { input: { ...flat, dims }, stride: needed > row ? stride : 0 };
}

/** `plainType` is what the elements of a plain array are read as. */
export function readPicture(image: unknown, plainType: TypeInfo | undefined): Picture {
  const stride = (image as { stride?: unknown } | undefined)?.stride;
  // Other libraries' tensors have a list or a method called `stride`, which takeApart deals with.
  if (stride !== undefined && typeof stride !== "object" && typeof stride !== "function")
    return readStrided(image, stride, plainType);
  const parts = takeApart(image, LABEL);
  const input = operandOf(parts, LABEL, plainType);
  if (!parts.image) checkDims(image, input.dims);
  return { input, stride: 0 };
}
