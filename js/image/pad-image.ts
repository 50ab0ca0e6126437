import { invalid, within } from "../core/errors/error.js";
import { CallContext } from "../core/runtime/call-context.js";
import { putList } from "../core/runtime/mailbox.js";
import { link, perform } from "../core/runtime/runtime.js";
import { type ArrayClass, classOf } from "../core/storage/arrays.js";
import { dataType } from "../core/storage/data-types.js";
import { checkOptions, readChoice } from "../core/tensor/arguments.js";
import { readConstant } from "../core/tensor/constants.js";
import { apartFrom, overlap } from "../core/tensor/overlap.js";
import type { Result } from "../core/tensor/result.js";
import { asPreviousResult, withProperties } from "../core/tensor/result-properties.js";
import { readOut, Target } from "../core/tensor/target.js";
import type { DataType, Output, TensorLike, TypedArray } from "../core/types.js";
import { readMode } from "../pad/mode.js";
import type { PadToOptions } from "../pad/pad.js";
import { FILTERS, FIRST_FORMAT, FORMAT_UNCHANGED, FORMATS } from "../wasm/generated/abi.js";
import { imageModule } from "../wasm/image.js";
import type { Placement } from "./coordinates.js";
import {
  type ALIGNS,
  asksToResize,
  type FITS,
  type Geometry,
  type Rectangle,
  readGeometry,
} from "./geometry.js";
import { type CameraImage, type Picture, readPicture } from "./input.js";
import { checkValueInRange, checkWorksUnscaled, readBackground, readNormalisation } from "./values.js";

/** One number, or one for each channel of the result. */
type PerChannel = number | readonly number[] | Float32Array | Float64Array;

/** The options of `padImage`. */
export interface PadImageOptions<T extends DataType | undefined = DataType | undefined>
  extends Pick<PadToOptions, "mode"> {
  /**
   * The part of the picture to take, before anything else. Its edges are rounded, halves to even. What lies
   * outside the picture is `background`, or zeros.
   */
  readonly crop?: Readonly<Rectangle> | undefined;
  /** Pixels to add to every side, or to each. A negative amount crops. */
  readonly pads?:
    | number
    | { readonly [Side in "top" | "right" | "bottom" | "left"]?: number | undefined }
    | undefined;
  /** In place of `pads`: the result's size. `"square"` is the longer side. It crops only with `fit` or `resize`. */
  readonly size?:
    | number
    | { readonly width: number; readonly height: number }
    | { readonly multipleOf: number }
    | "square"
    | undefined;
  /**
   * How the picture meets a `size` in pixels. `contain` scales it to lie inside, and pads. `cover` scales it to
   * fill, and crops. Both centre it by default. `fill` stretches it. `none` pads or crops without scaling.
   */
  readonly fit?: (typeof FITS)[number] | undefined;
  /** In place of `fit`: scale the picture first. Then `size` or `pads` applies, and may crop. */
  readonly resize?:
    | { readonly width: number; readonly height: number }
    | { readonly width: number }
    | { readonly height: number }
    | { readonly shortest: number }
    | { readonly longest: number }
    | undefined;
  /**
   * Where the picture lies within `size`. `torchvision-center` rounds half of a crop to even, and `center` rounds
   * it down. Default: `center` with a `fit` that scales, and otherwise `start`.
   */
  readonly align?: (typeof ALIGNS)[number] | undefined;
  /** The program whose resize to equal, byte for byte. Only 8-bit pictures can be resized. Default: `pillow-bilinear`. */
  readonly filter?: (typeof FILTERS)[number] | undefined;
  /** The result's channels, from gray or RGB pixels. Alpha is dropped. Default: the channels as they are, with red first. */
  readonly format?: (typeof FORMATS)[number] | undefined;
  /** The order of the result's dims. `n` is a batch of 1. Default: `hwc`. */
  readonly layout?: "hwc" | "chw" | "nhwc" | "nchw" | undefined;
  /** The result's type: any float, or an integer type that holds the image's values. Default: the image's. */
  readonly type?: T;
  /**
   * Each pixel becomes `(x * scale - mean) / std`, which needs a float result. Default: 1. It is required for
   * integer pixels with a `mean` and `std` that are meant for 0 to 1.
   */
  readonly scale?: PerChannel | undefined;
  /** Default: 0. */
  readonly mean?: PerChannel | undefined;
  /** Default: 1. */
  readonly std?: PerChannel | undefined;
  /**
   * The border as a pixel of the image with red first, which goes through `format` and the normalisation: one
   * number, one for each colour, or one for each channel. Alpha is opaque unless given. With a `format`, red,
   * green and blue serve a gray image too.
   */
  readonly background?: number | bigint | readonly (number | bigint)[] | TypedArray | undefined;
  /** In place of `background`: the border as it is written, for all channels of the result or for each. Default: 0. */
  readonly value?: PadToOptions["value"];
  /** Where to write the result. A previous result also gets the new properties, such as `left` and `top`. */
  readonly out?: Output | undefined;
}

/** What `padImage` gives for an image of type `X` and the `type` option `T`. */
export type PaddedImage<X, T extends DataType | undefined = undefined> = Result<X, T> &
  Placement & {
    width: number;
    height: number;
    channels: number;
    /** The original picture's size. */
    sourceWidth: number;
    sourceHeight: number;
    /** The part of it that was taken: the option `crop` in whole pixels, or all of it. */
    crop: Rectangle;
  };

// biome-ignore format: a list of names
const OPTIONS = [
  "crop", "size", "fit", "resize", "filter", "pads", "align", "mode", "background", "value",
  "format", "layout", "type", "scale", "mean", "std", "out",
];
const LAYOUTS = ["hwc", "chw", "nhwc", "nchw"];
const NOT_SCALED = [0, 0];
const NOT_CROPPED = [0, 0, 0, 0];

/** Room for the constants of up to four channels, kept so that a call with `out` allocates no buffer. */
let fewConstants: Float64Array | undefined;

function registerConstants(context: CallContext, constants: readonly number[]): number {
  fewConstants ??= new Float64Array(12);
  const room = constants.length > fewConstants.length ? new Float64Array(constants.length) : fewConstants;
  room.set(constants);
  return context.arrays.add(room, classOf(room) as ArrayClass);
}

/** This is ImageList in bindings/image.cc. */
function imageList({ input, rows }: Picture, { crop, scaled, amounts }: Geometry): number[] {
  const isWhole =
    crop.x === 0 && crop.y === 0 && crop.height === input.dims[0] && crop.width === input.dims[1];
  const list = [
    ...amounts,
    ...(scaled ?? NOT_SCALED),
    ...(isWhole ? NOT_CROPPED : [crop.y, crop.x, crop.height, crop.width]),
  ];
  for (const { offset, stride } of rows) list.push(offset, stride);
  return list;
}

function padImageAs(image: unknown, options: PadImageOptions): unknown {
  const { size, fit, resize, filter, pads, align, mode, background, value } = options;
  const { format: askedFormat, layout, type: typeName, scale, mean, std, out: outValue } = options;
  const placing = { crop: options.crop, size, fit, resize, pads, align };
  const asked = typeName === undefined ? undefined : dataType(typeName);
  const normalises = scale !== undefined || mean !== undefined || std !== undefined;
  const needsBytes = asksToResize(placing) || askedFormat === "gray";
  const picture = readPicture(image, needsBytes ? dataType("uint8") : normalises ? undefined : asked);
  const { input, yuv } = picture;
  const blueFirst = picture.format?.startsWith("BGR") === true;
  // The fourth channel of these pictures means nothing, and "rgb" drops it.
  const format = askedFormat === undefined && (yuv || picture.format?.endsWith("X")) ? "rgb" : askedFormat;
  const [ownHeight, ownWidth, ownChannels] = input.dims as [number, number, number];
  const type = asked ?? input.type;
  const geometry = readGeometry(input.dims, placing);
  const filterNumber = readChoice(filter, FILTERS, "filter");
  const modeNumber = readMode(mode);
  const formatNumber =
    format === undefined ? FORMAT_UNCHANGED : FIRST_FORMAT + readChoice(format, FORMATS, "format");
  const order = LAYOUTS[readChoice(layout, LAYOUTS, "layout")] as string;
  const channels = format === undefined ? ownChannels : format === "gray" ? 1 : 3;
  const constants = normalises ? readNormalisation(channels, scale, mean, std) : [];
  if (scale === undefined) checkWorksUnscaled(input.type, constants);
  const previous = asPreviousResult(outValue);
  const out = outValue === undefined ? undefined : readOut(outValue, "out");
  if (out && overlap(out.storage, input.storage) !== "none")
    throw invalid("out overlaps the image, and must be apart from it");
  if (background !== undefined && value !== undefined)
    throw invalid("background cannot be used with value; give one of them");
  const pixel =
    background === undefined ? undefined : readBackground(background, input, blueFirst, format !== undefined);
  const fill = value === undefined ? undefined : readConstant(value, type, "value");
  if (fill && normalises && (mode ?? "constant") === "constant")
    checkValueInRange(fill, type, input.type, constants);

  const grayAsRgb = pixel !== undefined && pixel.count > ownChannels;
  const chromaPlanes = !yuv ? 0 : picture.format === "I420" ? 2 : 1;
  const source = out ? apartFrom(out.storage, input) : input;
  const target = new Target(out, input);
  const context = new CallContext([target]);
  const wasm = link(imageModule);
  perform(context, () => {
    context.putTensor(source);
    putList(imageList(picture, geometry));
    return wasm.padImage(
      +blueFirst,
      +grayAsRgb,
      chromaPlanes,
      +(yuv?.matrix === "bt709"),
      +(yuv?.fullRange === true),
      formatNumber,
      filterNumber,
      modeNumber,
      +order.endsWith("chw"),
      +order.startsWith("n"),
      type.code,
      fill ? context.register(fill.storage) : 0,
      fill?.count ?? 0,
      pixel ? context.register(pixel.storage) : 0,
      normalises ? registerConstants(context, constants) : 0,
      constants.length / 3,
    );
  });
  const { crop, scaled, amounts } = geometry;
  const [scaleY, scaleX] = scaled ? [scaled[0] / crop.height, scaled[1] / crop.width] : [1, 1];
  const properties = {
    width: target.dims[order.indexOf("w")],
    height: target.dims[order.indexOf("h")],
    channels,
    left: (amounts[1] as number) - crop.x * scaleX,
    top: (amounts[0] as number) - crop.y * scaleY,
    scaleX,
    scaleY,
    sourceWidth: ownWidth,
    sourceHeight: ownHeight,
    crop,
  };
  return withProperties(target.tensor(context), properties, previous);
}

/**
 * Takes a picture to a model's input in one pass: crops it, chooses its channels, resizes it, pads or crops it,
 * normalises it and lays it out. The image is an `ImageData` or the like, a result of `readFrame`, or a tensor of dims
 * `[height, width, channels]`.
 * @example
 * padImage(imageData, { pads: 8, background: 255 });
 * padImage(imageData, {
 *   size: 640, fit: "contain", filter: "opencv-linear", background: 114,
 *   format: "rgb", layout: "nchw", type: "float32", scale: 1 / 255,
 * });
 */
export function padImage<X extends CameraImage | TensorLike, T extends DataType | undefined = undefined>(
  image: X,
  options?: PadImageOptions<T>,
): PaddedImage<X, T> {
  try {
    return padImageAs(image, checkOptions(options, OPTIONS)) as PaddedImage<X, T>;
  } catch (error) {
    throw within("padImage", error);
  }
}
