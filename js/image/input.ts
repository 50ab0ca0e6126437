// The picture that is given to padImage.

import { invalid } from "../core/errors/error.js";
import { show, showDims } from "../core/errors/show.js";
import { dataType, type TypeInfo } from "../core/storage/data-types.js";
import { readInteger } from "../core/tensor/arguments.js";
import { countIn, type Operand, operandOf, type Parts, takeApart, typeOf } from "../core/tensor/operand.js";
import { defaultChannels, isYuv } from "../core/tensor/picture-format.js";
import type { ImageLike, TensorLike } from "../core/types.js";
import { type PixelFormat, readFormat, readYuvSpace, type YuvSpace } from "./formats.js";

const LABEL = "the image";

/** Where the rows of a plane lie in a picture's data, in elements. */
export interface Plane {
  readonly offset: number;
  readonly stride: number;
}

/** A picture as a camera or a decoder gives it. */
export interface CameraImage extends ImageLike {
  /** Elements from the start of one row to the start of the next. Default: `width * channels`. */
  readonly stride?: number | undefined;
  /** `RGBA`, `RGBX`, `BGRA`, `BGRX`, `RGB`, `BGR`, `I420`, `NV12` or `NV21`, in either case. */
  readonly format?: string | undefined;
  /** In place of `stride`: where each plane lies, as `VideoFrame.copyTo` says. Default: tightly packed. */
  readonly planes?: readonly Plane[] | undefined;
  /** Required for YUV, and otherwise ignored. `matrix` is `bt709`, `smpte170m` or `bt470bg`. */
  readonly colorSpace?:
    | { readonly matrix: string | null; readonly fullRange: boolean | null }
    | string
    | undefined;
}

export interface Picture {
  /** Its dims are height, width and channels, of which YUV counts as having 4. Its array may be of any length. */
  readonly input: Operand;
  readonly format: PixelFormat | undefined;
  /** The rows of the pixels, or for YUV those of y, u and v. A stride of 0 is for rows that are adjacent. */
  readonly rows: readonly Plane[];
  readonly yuv?: YuvSpace;
}

type Dims = readonly [height: number, width: number, channels: number];
type Extent = readonly [rows: number, rowLength: number];

const ADJACENT_ROWS = [{ offset: 0, stride: 0 }];

/** The parts of a picture of interleaved pixels, with its dims checked. */
function takePixelsApart(image: unknown, format: PixelFormat | undefined): Parts {
  const parts = takeApart(image, LABEL);
  const dims = parts.dims ?? [countIn(parts, typeOf(parts))];
  // A "chw" result of `padImage` has `height` and `width` too, and its dims would be misread.
  const { height = dims[0], width = dims[1] } = image as Partial<ImageLike>;
  if (!parts.image && (dims.length !== 3 || height !== dims[0] || width !== dims[1])) {
    throw invalid(
      `${LABEL} has dims ${showDims(dims)}, and they must be its [height, width, channels]; or pass { data, width, height }`,
    );
  }
  if (!format || dims[2] === defaultChannels(format)) return parts;
  throw invalid(`${LABEL} has ${dims[2]} channels, but its format ${format} has ${defaultChannels(format)}`);
}

/** The picture's whole array, whatever its length, with the picture's dims. */
function wholeArray(parts: Parts, dims: Dims, plainType: TypeInfo | undefined): Operand {
  return { ...operandOf({ ...parts, dims: [countIn(parts, typeOf(parts))] }, LABEL, plainType), dims };
}

/** Refuses a plane that runs past the data. The last row need not be padded. */
function checkInside({ offset, stride }: Plane, [rows, row]: Extent, input: Operand, what: string): Plane {
  if (rows === 0 || row === 0) return { offset: 0, stride: 0 };
  const needed = offset + (rows - 1) * stride + row;
  const { length } = input.storage;
  if (length >= needed) return { offset, stride: rows > 1 ? stride : 0 };
  throw invalid(
    `${LABEL} has ${length} values, but ${what}${rows} rows with a stride of ${stride} need ${needed}`,
  );
}

function readStride(given: unknown, label: string, row: number): number {
  const stride = readInteger(given, label, 0);
  if (stride >= row) return stride;
  throw invalid(`${label} is ${stride}, which is shorter than a row of ${row} elements`);
}

/** One plane for each of `extents`. Without `planes`, they fill the data, with no gaps. */
function readPlanes(planes: unknown, extents: readonly Extent[], input: Operand): Plane[] {
  if (planes !== undefined && !(Array.isArray(planes) && planes.length === extents.length)) {
    throw invalid(
      `${LABEL}.planes is ${show(planes)}, and for its format must be a list of ${extents.length} { offset, stride }`,
    );
  }
  let end = 0;
  const found = extents.map(([rows, row], index) => {
    const label = `${LABEL}.planes[${index}]`;
    const given: Partial<Plane> | undefined = planes ? planes[index] : { offset: end, stride: row };
    const offset = readInteger(given?.offset, `${label}.offset`, 0);
    const stride = readStride(given?.stride, `${label}.stride`, row);
    end += rows * row;
    return checkInside(
      { offset, stride },
      [rows, row],
      input,
      `planes[${index}] starts at ${offset}, and its `,
    );
  });
  const { length } = input.storage;
  if (planes || length === end) return found;
  throw invalid(
    `${LABEL} has ${length} values, but tightly packed planes of its size have ${end}; if its planes or rows are padded, give planes`,
  );
}

function readYuv(image: CameraImage & TensorLike, format: PixelFormat): Picture {
  const { data, type, planes, stride, colorSpace } = image;
  const height = readInteger(image.height, `${LABEL}.height`, 0);
  const width = readInteger(image.width, `${LABEL}.width`, 0);
  const bytes = dataType("uint8");
  const input = wholeArray(takeApart({ data, type, width, height }, LABEL), [height, width, 4], bytes);
  if (input.type !== bytes)
    throw invalid(`${LABEL} is ${input.type.name}, but ${format} has 8-bit samples (uint8)`);
  if (stride !== undefined)
    throw invalid(`${LABEL} has a stride, but ${format} has one for each plane; give planes`);
  const yuv = readYuvSpace(colorSpace, `${LABEL}.colorSpace`);

  const luma: Extent = [height, width];
  const chroma: Extent = [Math.ceil(height / 2), Math.ceil(width / 2)];
  if (format === "I420")
    return { input, format, yuv, rows: readPlanes(planes, [luma, chroma, chroma], input) };
  const [y, first] = readPlanes(planes, [luma, [chroma[0], 2 * chroma[1]]], input) as [Plane, Plane];
  const second = { offset: first.offset + 1, stride: first.stride };
  return { input, format, yuv, rows: format === "NV12" ? [y, first, second] : [y, second, first] };
}

/** `plainType` is what the elements of a plain array are read as. */
export function readPicture(image: unknown, plainType: TypeInfo | undefined): Picture {
  const given = (image ?? {}) as CameraImage & TensorLike;
  if ("codedWidth" in Object(given) && given.data === undefined)
    throw invalid(`${LABEL} is a VideoFrame; pass the result of await readFrame(frame)`);
  const format = readFormat(given, LABEL);
  if (format && isYuv(format)) return readYuv(given, format);

  // Other libraries' tensors have a list or a method called `stride`, which takeApart deals with. Some BMP
  // decoders give a number as `planes`.
  const { stride, planes } = given;
  const hasStride = stride !== undefined && typeof stride !== "object" && typeof stride !== "function";
  const hasPlanes = format ? planes !== undefined : Array.isArray(planes);
  if (!hasStride && !hasPlanes)
    return {
      input: operandOf(takePixelsApart(image, format), LABEL, plainType),
      format,
      rows: ADJACENT_ROWS,
    };
  if (hasStride && hasPlanes) throw invalid(`${LABEL} has both stride and planes; give one of them`);

  const { data, type, dims: ownDims, width, height, channels } = given;
  const parts = takePixelsApart({ data, type, dims: ownDims, width, height, channels, format }, format);
  const dims = parts.dims as unknown as Dims;
  const input = wholeArray(parts, dims, plainType);
  const extent: Extent = [dims[0], dims[1] * dims[2]];
  if (hasPlanes) return { input, format, rows: readPlanes(planes, [extent], input) };
  const plane = { offset: 0, stride: readStride(stride, `${LABEL}.stride`, extent[1]) };
  return { input, format, rows: [checkInside(plane, extent, input, "")] };
}
